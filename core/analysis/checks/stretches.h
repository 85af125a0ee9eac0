#pragma once

#include "core/analysis/review.h"

#include <span>

namespace beamscope {

/// A word that is not punctuation.
struct RiskedWord {
    Span span;
    int index = 0; ///< among the review's words of its side
    double risk = 0;
};

/// The source's words with their risks of omission, and the translation's with those of addition.
std::vector<RiskedWord> lexicalSourceWords(const Review& review);
std::vector<RiskedWord> lexicalTargetWords(const Review& review);

/// From the first of some words to the last; empty if there are none.
Span spanOver(std::span<const RiskedWord> words);

struct RiskyStretch {
    std::span<const RiskedWord> words;
    double risk = 0; ///< the highest
};

/// The words around each one whose risk is high enough to report.
std::vector<RiskyStretch> riskyStretches(std::span<const RiskedWord> words);

/// Those of a text's several sentences that are at risk as a whole.
std::vector<RiskyStretch> riskySentences(const QString& text, const QString& language,
                                         std::span<const RiskedWord> words);

} // namespace beamscope
