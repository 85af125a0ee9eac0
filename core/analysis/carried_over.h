#pragma once

#include "core/analysis/evidence.h"

namespace beamscope {

/// Numbers of the source for which the translation has a different one.
std::vector<Finding> findChangedNumbers(const Aligned& aligned);

/// Stretches of ordinary words that stand in the translation just as they do in the source.
std::vector<Finding> findCopies(const Aligned& aligned);

} // namespace beamscope
