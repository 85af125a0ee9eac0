#pragma once

#include "core/translation/masking.h"

namespace beamscope {

/// By how much one translation's cost has to be lower to take another's place.
inline constexpr double kClearGain = 0.15;

/// A task, with what an earlier search of the same text leaves to go on from.
struct Attempt {
    Task task;
    Sentence sentence; ///< if it has a tree, that is searched again
    Trace trace;       ///< if it is done, a hypothesis is taken from it with no search
    int rank = -1;     ///< which to take; −1 leaves that to the checks
};

/// A checked translation, and the attempt that made it with its search filled in.
struct Answer {
    Attempt attempt;
    Translation translation;
};

/// Searches and checks all attempts together. `finish` gets each answer, in no special order. Throws Cancelled.
void generate(const Translator& translator, std::vector<Attempt> attempts, ReviewDepth depth,
              const std::function<void(std::size_t index, Answer answer)>& finish, const Progress& progress);

/// A source as its own translation: rightly so, or with a finding.
Translation unchanged(const Task& task);
Translation untranslated(const Task& task);

/// Notes where a translation differs from the first answer, and why that was given up.
void markMend(Translation& translation, const Translation& first);

} // namespace beamscope
