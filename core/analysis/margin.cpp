#include "core/analysis/margin.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace beamscope {

Margin marginBetween(const Hypothesis& a, const Hypothesis& b, Terms terms, const SearchOptions& options,
                     const SplitText& source, const AttentionChoice& attention) {
    // Each unit is scored alone by the search's own functions, so the parts cannot drift from the whole.
    const auto scoreOfUnit = [&](const Hypothesis& hypothesis, std::size_t unit) {
        const std::span<const double> one(&hypothesis.foci.back()->logCoverage[unit], 1);
        return scoreOf({.coverageScore = hypothesis.foci.back()->termOf(unit, options.beta),
                        .coveragePenalty = coveragePenalty(one)},
                       terms, options);
    };
    std::vector<double> coverage;
    std::vector<double> penalty;
    for (std::size_t unit = 0; unit < a.coverage().size(); ++unit) {
        const Score ofA = scoreOfUnit(a, unit);
        const Score ofB = scoreOfUnit(b, unit);
        coverage.push_back(ofA.coverage - ofB.coverage);
        penalty.push_back(ofA.penalty - ofB.penalty);
    }
    const auto leadAt = [&](double alpha) {
        SearchOptions moved = options;
        moved.alpha = alpha;
        return scoreOf(a.measures, terms, moved).total() - scoreOf(b.measures, terms, moved).total();
    };
    Margin margin{.model = scoreOf(a.measures, terms, options).model - scoreOf(b.measures, terms, options).model,
                  .coverage = sumByWord(coverage, source, attention),
                  .penalty = sumByWord(penalty, source, attention),
                  .lead = leadAt(options.alpha)};
    // The lead is a straight line in α.
    if (const double first = leadAt(0), last = leadAt(1); first * last < 0)
        margin.swapAlpha = first / (first - last);
    return margin;
}

std::vector<MarginTerm> largestTerms(const Margin& margin, const SplitText& source, int words) {
    std::vector<int> order(margin.coverage.size());
    std::iota(order.begin(), order.end(), 0);
    std::erase_if(order, [&margin](int word) { return margin.ofWord(word) == 0; });
    std::ranges::stable_sort(order, {}, [&margin](int word) { return -std::abs(margin.ofWord(word)); });

    std::vector<MarginTerm> terms{{"Model probability", margin.model}};
    MarginTerm rest{"Coverage of other words"};
    for (std::size_t rank = 0; rank < order.size(); ++rank) {
        const int word = order[rank];
        if (rank < words)
            terms.push_back({"Coverage of “" + source.wordText(word) + "”", margin.ofWord(word), word});
        else
            rest.value += margin.ofWord(word);
    }
    if (order.size() > words)
        terms.push_back(rest);
    return terms;
}

} // namespace beamscope
