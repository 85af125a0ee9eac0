#pragma once

#include "core/search/beam_search.h"
#include "core/translation/masking.h"

namespace beamscope {

/// What is plainly wrong with an output, whatever the model thinks of it.
enum class Defect { None, Empty, Runaway, StandIn, Number, Unknown };

Defect defectOf(const Model& model, const Masked& masked, std::span<const Token> tokens);

/// "The first answer changed a number."
QString describe(Defect defect);

/// Rules out unknown tokens and an empty output, and with `noRepeats` any token twice in a row or pair of tokens twice.
Constraints guardedConstraints(const Model& model, bool noRepeats);

} // namespace beamscope
