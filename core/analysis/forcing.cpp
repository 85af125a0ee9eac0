#include "core/analysis/forcing.h"

#include "core/search/decoding.h"

#include <algorithm>
#include <numeric>

namespace beamscope {
namespace {

/// A group that is scored in one pass cannot give way to other work, and so is small. One that goes step by step must
/// fill each step.
double shareOfGroup(const Forced& given) {
    constexpr double mostFloats = 1e6;
    constexpr double mostTranslations = 96;
    const StepModel& model = given.tree->model();
    const auto floats = static_cast<double>(model.stateSize() * (given.tree->sourceLength() + given.target.size()));
    return std::max(model.takesChains() ? floats / mostFloats : 0, 1 / mostTranslations);
}

} // namespace

std::vector<Hypothesis> force(std::vector<Forced> translations, const Progress& progress) {
    // Translations of like length end together.
    std::vector<std::size_t> order(translations.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t i) { return translations[i].target.size(); });

    std::vector<Hypothesis> results(translations.size());
    for (std::size_t first = 0, end = 0; first < order.size(); first = end) {
        std::vector<BeamSearch> searches;
        for (double full = 0; full < 1 && end < order.size(); ++end) {
            Forced& given = translations[order[end]];
            full += shareOfGroup(given);
            searches.emplace_back(std::move(given.tree), SearchOptions{.beam = 1, .maxLength = 1},
                                  Constraints{std::move(given.target)});
        }
        do
            progress.check();
        while (advance(searches));
        for (std::size_t i = 0; i < searches.size(); ++i)
            results[order[first + i]] = searches[i].trace().winner();
    }
    return results;
}

double wordLogProb(const Hypothesis& hypothesis, const Word& word) {
    const auto first = hypothesis.tokenLogProbs.begin();
    return std::accumulate(first + word.firstPiece, first + word.endPiece, 0.0);
}

std::shared_ptr<PrefixTree> treeWithout(const Model& model, const SplitText& source, int first, int end,
                                        const Context& context) {
    SplitText rest;
    std::ranges::copy_if(source.pieces, std::back_inserter(rest.pieces),
                         [&](const Piece& piece) { return piece.word < first || piece.word >= end; });
    return model.prepare(std::move(rest), {.heads = {{0, 0}}}, context).tree;
}

SplitText withEndToken(const Model& model, SplitText target) {
    const auto end = static_cast<int>(target.text.size());
    const auto piece = static_cast<int>(target.pieces.size());
    target.pieces.push_back({model.endToken(), {end, end}, static_cast<int>(target.words.size())});
    target.words.push_back({{end, end}, piece, piece + 1});
    return target;
}

} // namespace beamscope
