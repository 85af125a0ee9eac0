#pragma once

#include "core/translation/masking.h"

namespace beamscope {

/// The letter that a model's unknown token stands for, if the language and the rest of the word leave little doubt.
/// T5 was trained to write one for each letter that its vocabulary lacks, such as the first of "Österreich".
QString spellUnknown(const QString& language, const SplitText& target, int piece);

/// Writes those letters into a review's translation.
void spellUnknowns(const Model& model, ModelReview& review);

} // namespace beamscope
