#include "core/model/alignment.h"

#include <algorithm>
#include <numeric>

namespace beamscope {

Alignment Alignment::zeros(int sources, int targets) {
    return {sources, targets, std::vector<double>(static_cast<std::size_t>(sources) * targets)};
}

void Alignment::setStep(int step, std::span<const float> row, const AttentionChoice& attention) {
    const int target = attention.later ? step - 1 : step;
    for (int source = 0; source < sources && target >= 0; ++source)
        at(source, target) = row[source];
}

double Alignment::coverage(int source) const {
    const auto row = weights.begin() + source * targets;
    return std::accumulate(row, row + targets, 0.0);
}

int Alignment::sourceOf(int target) const {
    int best = 0;
    for (int source = 1; source < sources; ++source)
        if (at(source, target) > at(best, target))
            best = source;
    return best;
}

int Alignment::targetOf(int source) const {
    const auto row = weights.begin() + source * targets;
    return static_cast<int>(std::max_element(row, row + targets) - row);
}

Alignment alignPieces(const Hypothesis& hypothesis, const AttentionChoice& attention) {
    const auto steps = static_cast<int>(hypothesis.foci.size());
    Alignment result = Alignment::zeros(steps == 0 ? 0 : static_cast<int>(hypothesis.foci[0]->attention.size()), steps);
    for (int step = 0; step < steps; ++step)
        result.setStep(step, hypothesis.foci[step]->attention, attention);
    return result;
}

Alignment alignWords(const Alignment& pieces, const SplitText& source, const SplitText& target) {
    Alignment result = Alignment::zeros(static_cast<int>(source.words.size()), static_cast<int>(target.words.size()));
    const int targets = std::min(pieces.targets, static_cast<int>(target.pieces.size()));
    for (int i = 0; i < pieces.sources; ++i)
        for (int j = 0; j < targets; ++j)
            result.at(source.pieces[i].word, target.pieces[j].word) += pieces.at(i, j);
    return result;
}

std::vector<double> sumByWord(std::span<const double> perUnit, const SplitText& source,
                              const AttentionChoice& attention) {
    std::vector<double> sums(source.words.size());
    for (std::size_t unit = 0; unit < perUnit.size(); ++unit)
        sums[attention.byWord ? unit : source.pieces[unit].word] += perUnit[unit];
    return sums;
}

} // namespace beamscope
