#pragma once

#include "core/translation/document.h"
#include "ui/translate/text_pane.h"

namespace beamscope {

/// A character of one of the two panes.
struct Spot {
    bool inSource = true;
    int position = -1;
    bool operator==(const Spot&) const = default;
};

/// The item whose text holds the spot or ends at it, or −1.
int itemUnder(const Document& document, Spot spot);

/// Where a span of an item's own source or translation lies in that pane.
Span spanInPane(const Document& document, const Item& item, bool inSource, Span span);

/// What to draw on the part of one pane that is on screen, with the mouse or the caret at `pointed`.
std::vector<Mark> marksFor(const Document& document, bool inSource, Span visible, Spot pointed);

QTextCharFormat markFormat(Mark::Style style);
/// Over an inline code.
void paintChip(QPainter& painter, QRect letters);

} // namespace beamscope
