#pragma once

#include "core/text/span.h"

#include <vector>

namespace beamscope {

/// A stretch of a segment that is not prose, and comes through a translation character for character.
struct InlineCode {
    enum class Kind {
        Placeholder, ///< acts as a noun: an address, a variable, an order number
        Standalone,  ///< stands outside the grammar: an emoji, a footnote mark, an empty tag
        Opening,     ///< pairs with the next Closing at its depth
        Closing
    };
    Span span;
    Kind kind = Kind::Placeholder;
    bool operator==(const InlineCode&) const = default;
};

/// How a hard-wrapped paragraph breaks its lines.
struct Wrap {
    int width = 0;     ///< of its widest line; 0 if it is not wrapped
    QString lineBreak; ///< a line end with the indentation or quote marks that follow it
    bool operator==(const Wrap&) const = default;
};

/// A sentence, heading, list item or table cell: the unit that is translated.
struct Segment {
    Span span;                     ///< in its document's text
    QString source;                ///< its text on one line
    std::vector<InlineCode> codes; ///< in `source`, in order
    QString gap;                   ///< what stands between the segment before and this one, and is not translated
    Wrap wrap;
    bool operator==(const Segment&) const = default;
};

} // namespace beamscope
