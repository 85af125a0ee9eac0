#pragma once

#include "core/search/prefix_tree.h"

#include <functional>

namespace beamscope::test {

/// What a scripted model says after a prefix.
struct Script {
    std::vector<Candidate> next; ///< in any order
    std::vector<float> attention;
};

inline constexpr Token kScriptedEnd = 0;

/// A tree over a model that answers from a function. It reads each prefix back from the decoder states that it is
/// given, so a stale or missing state gives a wrong answer.
std::shared_ptr<PrefixTree> scriptedTree(int sourceLength, std::function<Script(const std::vector<Token>&)> script);

/// A scripted tree with seeded random answers, the same for the same seed.
std::shared_ptr<PrefixTree> randomTree(unsigned seed, int sourceLength = 5, int vocabulary = 40);

} // namespace beamscope::test
