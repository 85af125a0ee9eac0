#pragma once

#include "ui/inspect/label_cache.h"

#include <QRectF>

#include <map>

namespace beamscope {

/// A colour by its role, so that one drawing serves both themes.
enum class Ink { None, Card, Text, Muted, Faint, Control, Accent, AccentSoft, Warning, WarningSoft };

QColor colorOf(Ink ink);

/// One typeface in every size and weight that has been asked for.
class Typeface {
public:
    void setFont(const QFont& font);
    /// The size of the font that was set, in pixels.
    int em() const { return font_.pixelSize(); }
    const LabelCache& at(int pixels, bool bold = false) const;

private:
    QFont font_;
    mutable std::map<std::pair<int, bool>, LabelCache> labels_;
};

/// A picture as plain values, which a view paints, the HTML export writes out and a test measures.
/// Strokes lie lowest, then boxes, then texts.
struct Drawing {
    /// A level line, or a curve that is level at both ends.
    struct Stroke {
        QPointF from;
        QPointF to;
        Ink ink = Ink::Muted;
        double width = 1;
    };
    struct Box {
        QRectF rect;
        double radius = 0;
        Ink fill = Ink::Card;
        Ink outline = Ink::None;
    };
    struct Text {
        QRectF rect;
        QString text;
        int size = 0; ///< in pixels
        bool bold = false;
        Ink ink = Ink::Text;
        int firstWord = 0; ///< the words of the selected hypothesis that it shows, if any
        int endWord = 0;
    };

    QSizeF size;
    std::vector<Stroke> strokes;
    std::vector<Box> boxes;
    std::vector<Text> texts;
    bool mirrored = false;

    /// Turns it for a language that is written from right to left.
    void mirror();
    void paint(QPainter& painter, const Typeface& typeface, int litWord = -1) const;
};

} // namespace beamscope
