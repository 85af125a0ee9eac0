#pragma once

#include "core/translation/translator.h"

namespace beamscope {

/// Another word for one of a translation, and the sentence that follows from it.
struct Choice {
    QString word;
    double probability = 0; ///< of the word, after those before it
    Translation translation;
};

/// Up to `count` other words for the one at a position of the translation's text, likeliest first. Each has been
/// searched to the end of its passage and loses nothing. Throws Cancelled.
std::vector<Choice> findChoices(const Translator& translator, const Translation& translation, int position, int count,
                                const Progress& progress = {});

/// The sentence with the user's own words in place of the one at a position. Throws Error or Cancelled.
Choice typedChoice(const Translator& translator, const Translation& translation, int position, const QString& words,
                   const Progress& progress = {});

} // namespace beamscope
