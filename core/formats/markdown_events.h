#pragma once

#include "core/text/span.h"

#include <vector>

namespace beamscope {

/// What md4c reports of a block. It tells where text stands, but not where markup does.
struct MarkdownEvent {
    enum Kind { Text, Entity, Html, CodeText, SoftBreak, HardBreak, Enter, Leave };
    enum Element { Emphasis, Strong, Struck, Link, Image, Code };

    Kind kind = Text;
    Span span;                  ///< of the first four kinds
    Element element = Emphasis; ///< of the last two

    bool hasPlace() const { return kind <= CodeText; }
};

/// A paragraph, heading, table cell, or block of HTML. Blocks of code are left out.
struct MarkdownBlock {
    enum Kind { Prose, Heading, Html };

    Kind kind = Prose;
    std::vector<MarkdownEvent> events;
};

/// Parses GitHub's Markdown.
std::vector<MarkdownBlock> parseMarkdown(const QString& text);

} // namespace beamscope
