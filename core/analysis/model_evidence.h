#pragma once

#include "core/analysis/checks.h"
#include "core/analysis/risk_model.h"

namespace beamscope {

/// A source and its translation in a model's pieces and words, with the attention between them.
struct Aligned {
    SplitText source;
    SplitText target;
    Alignment words; ///< [source words][target words]
};

/// Source words first..end that attention leaves in doubt, and what happens to the translation without them.
struct Doubt {
    int first = 0;
    int end = 0;
    double gain = 0;     ///< in log P of the whole translation; a word that was translated is missed, so it is negative
    double mostHelp = 0; ///< the largest gain of any one token: the place where the model expected these words
    double mostHarm = 0; ///< the largest loss of any one token: a translation of these words
    double harm = 0;     ///< the losses of all tokens that lose much
};

/// The stretches of source that are worth taking out to see, least covered first.
std::vector<Doubt> findDoubts(const Aligned& aligned, ReviewDepth depth);

/// Records how a translation's tokens fare with and without the doubted words.
void weighDoubt(Doubt& doubt, const Hypothesis& with, const Hypothesis& without);

/// A translation after the model's part of a review, before any risk or finding.
struct Scrutinised {
    Aligned aligned;
    Hypothesis hypothesis;
    std::vector<Doubt> doubts;
    /// [source words][target words]: what the model meant to translate as each target word began. A Quick review
    /// leaves it empty.
    Alignment intended;
};

/// The attention that shows what a model means to translate next: that of its upper layers.
AttentionChoice intentOf(const ModelInfo& model);

/// Runs the model over what is in doubt.
std::vector<Scrutinised> scrutinise(const Model& model, std::span<const Translated> translations, ReviewDepth depth,
                                    const Progress& progress = {});

/// scrutinise() for given translations of one sentence each.
std::vector<Scrutinised> scrutiniseGiven(const Model& model, const AttentionChoice& attention,
                                         std::span<const TextPair> pairs, ReviewDepth depth,
                                         const Progress& progress = {});

/// For each source word, the evidence that it was left out.
std::vector<Features> omissionEvidence(const Scrutinised& scrutinised);

/// For each target word, the evidence that nothing in the source calls for it.
std::vector<Features> additionEvidence(const Scrutinised& scrutinised);

} // namespace beamscope
