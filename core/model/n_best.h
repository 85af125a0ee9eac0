#pragma once

#include "core/model/split_text.h"
#include "core/search/scoring.h"

#include <QStringList>

#include <memory>

namespace beamscope {

struct Inspection;

/// Another toolkit's hypotheses for one sentence. A token has a leading space if it starts a word.
struct NBest {
    /// The most weights of attention, over all hypotheses. Reranking takes 20 bytes for each.
    static constexpr qint64 kMostWeights = 8'000'000;

    struct Item {
        QStringList tokens;           ///< without the end token
        bool finished = true;         ///< false if the toolkit's length limit cut it off
        double logProb = 0;           ///< of the whole
        std::vector<double> logProbs; ///< [length()], or none
        /// [length()][source], or none. A row adds up to 1, or to less if its token translates nothing.
        std::vector<std::vector<float>> attention;

        int length() const { return static_cast<int>(tokens.size()) + (finished ? 1 : 0); }
    };

    QString system; ///< what made it, such as "Marian"
    QStringList source;
    std::vector<Item> items;
    bool alignedByReader = false; ///< the second reader's word links stand in for attention

    bool aligned() const;
    qint64 weights() const;
};

/// Tokens as a text, with one piece for each.
SplitText splitOfTokens(const QStringList& tokens);

/// The settings that a list starts with: the paper's for English to German, on the last beam only.
inline SearchOptions rerankingOptions() {
    return {.scoring = scoringNamed("cs-rerank")};
}

/// The list in the order that the options give it, as a search whose every step holds all of its hypotheses.
/// Hypotheses share no entries, since those that begin alike may have been aligned differently.
Inspection rerank(std::shared_ptr<const NBest> list, SearchOptions options);

} // namespace beamscope
