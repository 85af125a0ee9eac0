#pragma once

#include "core/analysis/review.h"

namespace beamscope {

/// Loops and repetitions in the translation that the source does not have.
std::vector<Finding> findRepeats(const Review& review, const Hypothesis& hypothesis);

} // namespace beamscope
