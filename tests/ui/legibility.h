#pragma once

#include "ui/inspect/beam_card.h"
#include "ui/inspect/hypothesis_list.h"
#include "ui/inspect/inspect_page.h"
#include "ui/inspect/sentence_bar.h"
#include "ui/theme.h"

#include <QRegularExpression>
#include <QScrollBar>

namespace beamscope::test {

inline constexpr int kLeastPixels = 12;

/// Whether any two rectangles share more than the pixel that rounding may give them.
inline bool anyOverlap(const std::vector<QRectF>& rects) {
    for (std::size_t a = 0; a < rects.size(); ++a)
        for (std::size_t b = 0; b < a; ++b)
            if (const QRectF shared = rects[a] & rects[b]; shared.width() > 1 && shared.height() > 1)
                return true;
    return false;
}

/// Whether a rectangle of a viewport is on the screen, with nothing scrolled, clipped or hidden.
inline bool inSight(const QWidget& viewport, const QRectF& rect) {
    return viewport.isVisible() &&
           QRectF(viewport.visibleRegion().boundingRect()).adjusted(-1, -1, 1, 1).contains(rect);
}

/// What keeps a reader from seeing the whole winner, every source word with its bar, and the best five hypotheses.
inline QStringList legibilityFaults(InspectPage& page) {
    QStringList faults;
    const auto require = [&faults](bool holds, const char* fault) {
        if (!holds && !faults.contains(fault))
            faults << fault;
    };
    const Inspection& inspection = *page.inspection();

    const WrappedView& beam = *page.beam()->wrapped();
    std::vector<QRectF> labels;
    QString winner;
    for (const Drawing::Text& text : beam.beam().drawing.texts) {
        require(inSight(*beam.viewport(), text.rect.translated(0, -beam.verticalScrollBar()->value())),
                "a label of the beam is out of sight");
        require(text.size >= kLeastPixels, "a label of the beam is too small");
        labels.push_back(text.rect);
        winner += text.firstWord < text.endWord ? text.text : QString();
    }
    const QRegularExpression space("\\s");
    require(winner.remove(space) == inspection.text(inspection.trace.winner().tokens).remove(space),
            "the winner is not whole");
    require(!anyOverlap(labels), "labels of the beam overlap");

    const SentenceEdit& source = *page.sentences()->source();
    const QImage painted = source.viewport()->grab().toImage();
    std::vector<QRectF> words;
    for (const CoverageBars::Bar& bar : source.bars().bars) {
        words.push_back(source.rectOf(bar.span));
        const QColor solid = bar.marked ? colors().warning : colors().bar;
        bool drawn = bar.span.length() == 0 || bar.coverage < 0.3; // a lower one may lie under the line of β
        for (int y = qRound(words.back().top()); y < words.back().bottom() - source.font().pixelSize() && !drawn; ++y)
            if (const QPoint point(qRound(words.back().center().x()) - 1, y); painted.valid(point))
                drawn = painted.pixelColor(point) == solid ||
                        (bar.weight < 0.5 && painted.pixelColor(point) == paleBar(solid));
        require(drawn, "a bar is not drawn");
        require(bar.span.length() == 0 || inSight(*source.viewport(), words.back()), "a source word is out of sight");
    }
    require(words.size() == inspection.source.words.size(), "a source word has no bar");
    require(source.font().pixelSize() >= kLeastPixels, "the source is too small");
    require(!anyOverlap(words), "source words overlap");

    HypothesisList& list = *page.hypotheses();
    for (int rank = 0; rank < std::min<int>(5, page.state().rows().size()); ++rank)
        require(inSight(*list.viewport(), list.rowRect(rank)) && !list.shownText(rank).isEmpty(),
                "a hypothesis is out of sight");
    require(list.font().pixelSize() >= kLeastPixels, "the hypotheses are too small");
    return faults;
}

} // namespace beamscope::test
