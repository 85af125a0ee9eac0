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

/// The passage at a spot, or null if its item has no translation yet.
const Passage* passageUnder(const Document& document, Spot spot);

/// What to draw on the part of one pane that is on screen, with the mouse at `pointed`.
std::vector<Mark> marksFor(const Document& document, bool inSource, Span visible, Spot pointed);

} // namespace beamscope
