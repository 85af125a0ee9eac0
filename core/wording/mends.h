#pragma once

#include "core/translation/repair.h"
#include "core/translation/translation.h"

namespace beamscope {

/// What was wrong with the first answer, as plain text.
QString reasonOf(const Mend& mend);

/// For a button: "Use hypothesis 2", "Set α to 0.17", "Split the sentence".
QString titleOf(const Repair& repair);

} // namespace beamscope
