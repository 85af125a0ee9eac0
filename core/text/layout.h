#pragma once

#include "core/text/span.h"

#include <vector>

namespace beamscope {

enum class LineBreaks {
    Auto, ///< hard-wrapped prose is joined
    Keep  ///< every line stays a line
};

/// A sentence, heading, list item or table cell: the unit that is translated.
struct Segment {
    Span span;
    QString source; ///< its text on one line
    QString gap;    ///< what the translation has between the segment before and this one
    bool operator==(const Segment&) const = default;
};

/// A text as segments and what lies between them: blank lines, indentation, list markers, fenced code and lines
/// without words, all of which a translation keeps.
struct Layout {
    std::vector<Segment> segments;
    QString tail; ///< after the last segment
    bool operator==(const Layout&) const = default;
};

/// Takes a text whose lines end in "\n".
Layout findLayout(const QString& text, LineBreaks breaks = LineBreaks::Auto);

/// Where a span of a segment's `source` lies in the text, in which the segment may be wrapped.
Span spanInText(const QString& text, const Segment& segment, Span span);

/// Whole lines around a span whose layout does not depend on the rest of the text, nor the rest's on them, whatever
/// is written in the span. Fences reach further, so beside or within one it is the whole text.
Span blockAround(const QString& text, Span span);

} // namespace beamscope
