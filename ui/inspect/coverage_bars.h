#pragma once

#include "core/analysis/review.h"
#include "ui/inspect/inspect_state.h"

#include <QColor>
#include <QRectF>

class QPainter;
class QTextLayout;

namespace beamscope {

/// The coverage of a source, as a bar over each word of its flowing text.
struct CoverageBars {
    struct Bar {
        Span span; ///< in the text
        double coverage = 0;
        double lift = 0;     ///< what the floor β makes up
        double weight = 1;   ///< the share of its width that is solid
        bool marked = false; ///< by a finding
        bool operator==(const Bar&) const = default;
    };

    std::vector<Bar> bars;
    std::optional<double> floor; ///< β, if the scoring has one

    /// Of the state's selected hypothesis. The review may be null, or of another hypothesis.
    static CoverageBars of(const InspectState& state, const Review* review);

    /// The layout's text begins at `start` of the whole, and its lines have been given `headroom`.
    void paint(QPainter& painter, const QTextLayout& layout, int start, double headroom, Span lit = {}) const;
    bool operator==(const CoverageBars&) const = default;
};

/// The share of the room that a bar takes. It is linear up to 1, and squeezed above, so that one word that draws all
/// spare attention flattens no other.
double barHeightOf(double coverage);

/// A bar is pale, but for as much of its width as its word counts in the coverage score.
QColor paleBar(const QColor& solid);

/// How much wider than a source its translation may be.
double translationGrowth(const QString& source);

/// Breaks a text into lines, which begin at the side that its script does.
void flowText(QTextLayout& layout, double width);

/// Moves the lines apart, to leave so much room over each. Returns their height.
double spaceLines(const QTextLayout& layout, double headroom);

/// Where a span stands, on the line on which it begins.
QRectF spanRect(const QTextLayout& layout, Span span);

/// The source words that findings cover, if the review is of the state's selected hypothesis.
std::vector<int> markedWords(const InspectState& state, const Review* review);

} // namespace beamscope
