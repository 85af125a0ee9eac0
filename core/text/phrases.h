#pragma once

#include "core/text/span.h"

#include <vector>

namespace beamscope {

// The parts that these give are all of the sentence, each with the marks and the space after it.

/// The stretches of a sentence between its commas, colons, dashes and stops.
std::vector<Span> findClauses(const QString& sentence);

/// Cuts a sentence into parts of at most `maxLength` UTF-16 units and of similar size, at the clearest phrase ends.
std::vector<Span> splitAtPhraseEnds(const QString& sentence, int maxLength, const QString& language = {});

/// Cuts a sentence at the clearest phrase end near its middle. One word stays one part.
std::vector<Span> splitInTwo(const QString& sentence, const QString& language = {});

} // namespace beamscope
