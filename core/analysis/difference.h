#pragma once

#include "core/model/model.h"

namespace beamscope {

/// A run of words in one text that stands where another run stands in the other. Either may be empty.
struct WordChange {
    int firstA = 0; ///< word indices, ends excluded
    int endA = 0;
    int firstB = 0;
    int endB = 0;
    Span a; ///< an empty run has an empty span at its place
    Span b;
};

/// Where two texts differ, in order, keeping as many words in common as can be.
std::vector<WordChange> diffWords(const SplitText& a, const SplitText& b);

/// The same for any two lists of words, and so without spans.
std::vector<WordChange> diffWords(const QStringList& wordsA, const QStringList& wordsB);

/// Where two searches of one sentence went different ways. Steps count from 0; none means never.
struct Parting {
    std::optional<int> beams;   ///< the first step at which the beams hold different hypotheses
    std::optional<int> leaders; ///< the first step at which different hypotheses lead
    std::optional<int> winners; ///< the step that wrote the first token in which the winners differ
};

/// Hypotheses are compared by their text, so the models may differ. Each trace needs a step.
Parting partingOf(const Trace& a, const Model& modelA, const Trace& b, const Model& modelB);

/// The parting in a sentence or two, with steps counted from 1.
QString describe(const Parting& parting);

} // namespace beamscope
