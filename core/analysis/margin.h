#pragma once

#include "core/model/alignment.h"

namespace beamscope {

/// Why hypothesis A beats B: each term of A's score less the same term of B's. The terms add up to `lead`.
struct Margin {
    double model = 0;             ///< of (1 − α) · log P / LN
    std::vector<double> coverage; ///< [source words], of α · w · log max(c, β)
    std::vector<double> penalty;  ///< [source words], of γ · log min(c, 1)
    double lead = 0;              ///< negative if B scores higher
    /// The α at which the two tie, if the score has an α and that lies in 0 to 1. A new search there may find others.
    std::optional<double> swapAlpha;

    /// Both coverage terms of one source word.
    double ofWord(int word) const { return coverage[word] + penalty[word]; }
};

/// Both hypotheses translate `source`. For those of a trace's step, the terms are trace.termsAt(step).
Margin marginBetween(const Hypothesis& a, const Hypothesis& b, Terms terms, const SearchOptions& options,
                     const SplitText& source, const AttentionChoice& attention);

/// One bar of a chart of a margin.
struct MarginTerm {
    QString label; ///< "Model probability", "Coverage of “Station”" or "Coverage of other words"
    double value = 0;
    int word = -1; ///< in the source, if the term is one word's
};

/// The model's term, the `words` source words that matter most, and the rest as one. They add up to the lead.
std::vector<MarginTerm> largestTerms(const Margin& margin, const SplitText& source, int words);

} // namespace beamscope
