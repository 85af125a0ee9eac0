#pragma once

#include "core/model/byte_pairs.h"
#include "core/model/languages.h"

namespace beamscope {

/// Asks a language model for a translation with the options' prompt, else with the one of resources/prompts.json that
/// fits its tokenizer and its `name`. Throws UsageError.
Languages promptLanguageModel(const std::shared_ptr<const BytePairs>& pairs, Token end, const QString& name,
                              const ModelOptions& options);

} // namespace beamscope
