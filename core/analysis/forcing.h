#pragma once

#include "core/model/model.h"

namespace beamscope {

/// A translation to be scored as it is.
struct Forced {
    std::shared_ptr<PrefixTree> tree;
    std::vector<Token> target;
};

/// What the model makes of each given translation, all decoded together. Throws Cancelled.
std::vector<Hypothesis> force(std::vector<Forced> translations, const Progress& progress = {});

/// The log probability of all the pieces of one of a hypothesis's words.
double wordLogProb(const Hypothesis& hypothesis, const Word& word);

/// A tree, for one use, over the source with the words first..end taken out.
std::shared_ptr<PrefixTree> treeWithout(const Model& model, const SplitText& source, int first, int end,
                                        const Context& context = {});

/// A given translation's pieces with the end token after them, which keeps the text as it was written.
SplitText withEndToken(const Model& model, SplitText target);

} // namespace beamscope
