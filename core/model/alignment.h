#pragma once

#include "core/model/attention_choice.h"
#include "core/model/split_text.h"
#include "core/search/trace.h"

namespace beamscope {

/// Attention between a source and one translation, by pieces or by words. A source row sums to its coverage.
struct Alignment {
    int sources = 0;
    int targets = 0;
    std::vector<double> weights; ///< [sources][targets]

    static Alignment zeros(int sources, int targets);
    /// Puts the attention of the step that predicts target `step` under the target that it belongs to.
    void setStep(int step, std::span<const float> row, const AttentionChoice& attention);

    double& at(int source, int target) { return weights[source * targets + target]; }
    double at(int source, int target) const { return weights[source * targets + target]; }
    double coverage(int source) const;
    /// The source that a target attends to most, and the other way round.
    int sourceOf(int target) const;
    int targetOf(int source) const;
};

/// [source pieces][tokens], each row of attention under the token that it belongs to. When attention is read one step
/// later, the last token has none yet.
Alignment alignPieces(const Hypothesis& hypothesis, const AttentionChoice& attention);

/// The same weights summed into [source words][target words].
Alignment alignWords(const Alignment& pieces, const SplitText& source, const SplitText& target);

/// For each source word, the sum of a value that is given per unit of coverage (a coverage, or its term of the score).
std::vector<double> sumByWord(std::span<const double> perUnit, const SplitText& source,
                              const AttentionChoice& attention);

} // namespace beamscope
