#pragma once

#include "core/search/beam_search.h"
#include "core/translation/masking.h"

namespace beamscope {

/// What is plainly wrong with an output, whatever the model thinks of it.
enum class Defect { None, Empty, Runaway, StandIn, Number, Unknown, Copy };

Defect defectOf(const Model& model, const Masked& masked, std::span<const Token> tokens);

/// What is only likely to be wrong: a copy of the source, or many words for one or two.
Defect blemishOf(const Masked& masked, const QString& output);

/// Whether a source has a word or phrase so often in a row that a model would lose count.
bool repeatsItself(const QString& source);

/// "The first answer changed a number."
QString describe(Defect defect);

/// Rules out unknown tokens and an empty output, and with `noRepeats` any token twice in a row or pair of tokens twice.
Constraints guardedConstraints(const Model& model, bool noRepeats);

} // namespace beamscope
