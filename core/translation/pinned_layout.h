#pragma once

#include "core/text/layout.h"

namespace beamscope {

/// A layout of `text` in which the pins are segments, whatever the splitter made of their places. Segments that reach
/// into one are clipped. The pins are in order and do not overlap; they take their gaps and wraps from the layout.
Layout withPins(const QString& text, const Layout& layout, std::vector<Segment> pins);

} // namespace beamscope
