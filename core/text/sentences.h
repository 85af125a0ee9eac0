#pragma once

#include "core/text/span.h"

#include <vector>

namespace beamscope {

/// The sentences of a paragraph, without the space between them. Closing quotes, brackets, tags and footnote marks
/// stay with the sentence that they follow. A line end counts as a space.
std::vector<Span> findSentences(const QString& paragraph);

/// Whether a word, as it is written, is hardly found but at the start of a sentence: "The", "However".
bool opensSentence(const QString& word);

/// The stretches of a sentence between its commas, colons, dashes and stops, each with its mark and the space after it.
std::vector<Span> findClauses(const QString& sentence);

/// Cuts a sentence into parts of at most `maxLength` UTF-16 units and of similar size, at the clearest phrase ends.
std::vector<Span> splitAtPhraseEnds(const QString& sentence, int maxLength);

/// Cuts a sentence at the clearest phrase end near its middle. One word stays one part.
std::vector<Span> splitInTwo(const QString& sentence);

} // namespace beamscope
