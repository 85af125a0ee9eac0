#pragma once

#include "core/analysis/evidence.h"

namespace beamscope {

/// Loops and repetitions in the translation that the source does not have.
std::vector<Finding> findRepeats(const Aligned& aligned, const Hypothesis& hypothesis);

} // namespace beamscope
