#pragma once

#include "core/model/split_text.h"

#include <QTextLayout>

namespace beamscope {

/// A text, with the stretches in which it differs from another.
struct Contrast {
    QString text;
    std::vector<Span> changed;
    std::vector<Span> lacking; ///< the other's words, put in to be struck out
    std::vector<int> gaps;     ///< positions at which only the other has words, if they are not put in
    std::vector<Span> words;   ///< [words]; empty for one that gave way to an ellipsis
};

/// With a `context` of 0 or more, words further than that from any difference become an ellipsis, and what the text
/// lacks is put in.
Contrast contrast(const SplitText& text, const SplitText& other, int context = -1);

/// A contrast in a few lines, with as much context as they hold.
struct ContrastText {
    struct Room {
        int width;
        int lines;
        int lineHeight;
    };

    Contrast shown;
    QTextLayout layout;

    /// A `brief` one never shows more than a word around each difference.
    void fit(const SplitText& text, const SplitText& other, QFont font, Room room, bool brief);
    void paint(QPainter& painter, QPointF corner, int litWord, bool carets) const;

private:
    /// Returns whether all of the text found room.
    bool breakLines(Room room);
};

} // namespace beamscope
