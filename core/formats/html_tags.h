#pragma once

#include "core/text/span.h"

#include <optional>
#include <vector>

namespace beamscope {

// HTML is read as tags and text, by the tokenizer's rules of the HTML standard. A tree would be of no use for
// splicing: building one drops, moves and repeats tags.

struct HtmlAttribute {
    QString name; ///< in lower case
    Span value;   ///< without its quotes
};

/// A tag, or with no name a comment, a doctype or a processing instruction.
struct HtmlTag {
    Span span;
    QString name; ///< in lower case
    bool closes = false;
    bool selfClosing = false;
    std::vector<HtmlAttribute> attributes;
};

/// The tag that begins at a position, if one does. One that is never closed runs to `end`.
std::optional<HtmlTag> htmlTagAt(const QString& text, int position, int end);

/// Turns character references into their characters.
QString unescapeHtml(const QString& text);
QString escapeHtml(const QString& text);

} // namespace beamscope
