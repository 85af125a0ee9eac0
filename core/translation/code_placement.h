#pragma once

#include "core/analysis/review.h"
#include "core/translation/masking.h"

namespace beamscope {

/// The insertions that put what was taken out of a source into its translation, beside the words that translate its
/// neighbours. Pairs go around the translation of what they held, and stay nested. The review is of the model's own
/// texts, and all places lie in `range` of its target.
std::vector<Replacement> placeCodes(const Masked& masked, const std::vector<Masked::Hidden>& codes,
                                    const Review& review, Span range);

/// A typed translation, which is the review's target, with a document's markup that it lacks put where the review's
/// links say.
QString withLostMarkup(const Segment& segment, Review review);

} // namespace beamscope
