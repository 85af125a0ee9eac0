#pragma once

#include "core/text/span.h"

#include <vector>

namespace beamscope {

/// Runs of letters and digits, and each other character that is not a space. Unlike findWords() it uses no dictionary,
/// so a term is split the same way alone and in a sentence, and a large memory is split quickly.
std::vector<Span> findTokens(const QString& text);

} // namespace beamscope
