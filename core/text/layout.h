#pragma once

#include "core/text/segment.h"

namespace beamscope {

enum class LineBreaks {
    Auto, ///< hard-wrapped prose is joined
    Keep  ///< every line stays a line
};

struct LayoutOptions {
    QString language; ///< whose abbreviations end no sentence
    LineBreaks breaks = LineBreaks::Auto;
    bool operator==(const LayoutOptions&) const = default;
};

/// A text as segments and what lies between them: blank lines, indentation, list markers and lines without words, all
/// of which a translation keeps.
struct Layout {
    std::vector<Segment> segments;
    QString tail; ///< after the last segment
    bool operator==(const Layout&) const = default;
};

/// The layout of plain text, with line ends of any kind.
Layout findLayout(const QString& text, const LayoutOptions& options = {});

/// The length of the lines at the start of a text whose layout is the same whatever follows the text, and after which
/// the rest has the same layout alone.
int settledLength(const QString& text, const LayoutOptions& options);

/// The sentences of one paragraph, given on one line with the codes that its format knows. Addresses, placeholders and
/// the like are added to them.
Layout splitParagraph(const QString& paragraph, const std::vector<InlineCode>& known, const QString& language);

/// A stretch of plain text as one segment, whatever the splitter would make of it. It has no gap and no wrap.
Segment segmentAt(const QString& text, Span span, const QString& language = {});

/// Where a span of a segment's `source` lies in the text, in which the segment may be wrapped.
Span spanInText(const QString& text, const Segment& segment, Span span);

/// Whole lines around a span whose layout does not depend on the rest of the text, nor the rest's on them, whatever
/// is written in the span. Fences reach further, so beside or within one it is the whole text.
Span blockAround(const QString& text, Span span);

} // namespace beamscope
