#pragma once

#include "core/model/n_best.h"

namespace beamscope {

// What the readers of all n-best formats have in common. Each function throws Error, naming the fault.

using AttentionRows = std::vector<std::vector<float>>;

/// A toolkit's tokens with a leading space on each that starts a word. It knows SentencePiece's ▁ and subword-nmt's @@,
/// and takes any other token for a word. A last </s> is dropped.
QStringList spacedTokens(QStringList tokens);

/// Takes scores for each token, with or without one for the end. Any other number of them only counts as a sum.
void setTokenScores(NBest::Item& item, std::vector<double> logProbs);

/// Takes a row for each token, with or without one for the end, and a weight for each source token, with or without
/// one for the source's end. That one is left out, and the others are scaled to make up for it.
void setAttention(NBest::Item& item, AttentionRows rows, int sources);

/// Checks the limits, and cuts text that no scores or attention are tied to into its words.
NBest completed(NBest list);

} // namespace beamscope
