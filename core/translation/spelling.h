#pragma once

#include "core/translation/engine.h"

namespace beamscope {

/// The letter that an unknown token of the model's output stands for, if the rest of the word leaves little doubt.
QString spellUnknown(const Engine& engine, const SplitText& output, int piece);

} // namespace beamscope
