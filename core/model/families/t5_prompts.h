#pragma once

#include "core/model/config.h"
#include "core/model/languages.h"

namespace beamscope {

/// Finds out how a T5 is asked for a translation: with MADLAD's tags, with the prefixes in its config.json, in words
/// (flan-T5 and mT5), or not at all. Throws UsageError for a language that it does not have.
Languages promptT5(const Vocabulary& vocabulary, const Config& config, const ModelOptions& options);

/// Such as "relu" or "gated-gelu".
QString feedForwardOfT5(const Config& config);

} // namespace beamscope
