#include "core/analysis/probes.h"

#include "core/analysis/forcing.h"

#include <algorithm>

namespace beamscope {
namespace {

constexpr double kLeastLinkLoss = 2; // in log P

/// The target's tokens without the words that are linked to one source word.
std::vector<Token> withoutTranslationOf(const Probe& probe, int sourceWord) {
    std::vector<Token> tokens;
    for (const Piece& piece : probe.target.pieces)
        if (std::ranges::none_of(probe.links,
                                 [&](Probe::Link l) { return l.source == sourceWord && l.target == piece.word; }))
            tokens.push_back(piece.id);
    return tokens;
}

} // namespace

void findLinks(const Model& model, std::span<Probe> probes, const Progress& progress) {
    for (qint64 done = 0; Probe & probe : probes) {
        progress.report("Calibrating: linking words", done++, std::ssize(probes));
        const auto words = static_cast<int>(probe.source.words.size());
        std::vector<Forced> variants;
        for (int word = 0; word <= words; ++word) // the last takes nothing out
            variants.push_back({treeWithout(model, probe.source, word, word + 1), probe.target.tokens()});
        const std::vector<Hypothesis> scored = force(std::move(variants), progress);

        for (int target = 0; target + 1 < probe.target.words.size() && words > 1; ++target) {
            std::vector<std::pair<double, int>> losses;
            losses.reserve(words);
            const Word& word = probe.target.words[target];
            for (int source = 0; source < words; ++source)
                losses.emplace_back(wordLogProb(scored.back(), word) - wordLogProb(scored[source], word), source);
            std::ranges::sort(losses, std::greater());
            if (losses[0].first > std::max(kLeastLinkLoss, 2 * losses[1].first))
                probe.links.push_back({losses[0].second, target});
        }
    }
}

std::vector<double> deletionScores(const Model& model, std::span<const Probe> probes,
                                   std::span<const AttentionChoice> choices, const Progress& progress) {
    constexpr std::size_t deletionsEach = 2;
    std::vector<std::vector<double>> dropped(choices.size());
    std::vector<std::vector<double>> kept(choices.size());
    for (qint64 done = 0; const Probe& probe : probes) {
        progress.report("Calibrating: deleting words", done++, std::ssize(probes));
        for (std::size_t n = 0; n < std::min(deletionsEach, probe.links.size()); ++n) {
            const int gone = probe.links[(done + n * probe.links.size() / deletionsEach) % probe.links.size()].source;
            const auto alignments = model.alignments(probe.source, withoutTranslationOf(probe, gone), choices);
            for (std::size_t choice = 0; choice < choices.size(); ++choice) {
                for (const Probe::Link& link : probe.links) {
                    const Word& word = probe.source.words[link.source];
                    double coverage = 0;
                    for (int piece = word.firstPiece; piece < word.endPiece; ++piece)
                        coverage += alignments[choice].coverage(piece);
                    const int units = choices[choice].byWord ? 1 : word.endPiece - word.firstPiece;
                    (link.source == gone ? dropped : kept)[choice].push_back(coverage / units);
                }
            }
        }
    }

    std::vector<double> scores;
    for (std::size_t choice = 0; choice < choices.size(); ++choice) {
        std::ranges::sort(kept[choice]);
        double above = 0;
        for (const double coverage : dropped[choice])
            above += static_cast<double>(kept[choice].end() - std::ranges::upper_bound(kept[choice], coverage));
        scores.push_back(above / std::max(1.0, static_cast<double>(dropped[choice].size() * kept[choice].size())));
    }
    return scores;
}

} // namespace beamscope
