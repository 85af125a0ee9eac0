#pragma once

#include "core/analysis/evidence.h"

namespace beamscope {

/// What one check found, or nothing at all if it lacks the evidence to look.
using Found = std::optional<std::vector<Finding>>;
/// Each is in a file of this folder, and has a line in list.cpp.
using Check = Found(const Evidence& evidence);

} // namespace beamscope
