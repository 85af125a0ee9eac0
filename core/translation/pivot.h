#pragma once

#include "core/text/segment.h"
#include "core/translation/translation.h"

namespace beamscope {

/// A segment's translation as the source of a second leg, with the same codes.
Segment onwardSegment(const Segment& segment, const Translation& first);

/// Two legs as one translation, whose words and findings reach through the text between them. The first leg's passages
/// have no place in the translation, and the second's none in the source.
Translation chained(const Translation& first, const Translation& second);

} // namespace beamscope
