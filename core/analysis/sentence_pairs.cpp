#include "core/analysis/sentence_pairs.h"

#include "core/text/sentences.h"

#include <cmath>
#include <map>

namespace beamscope {
namespace {

/// Where the sentence counts differ, a text of up to this many pieces is safer whole than matched by length.
constexpr int kWholePieces = 120;
constexpr int kMostJoined = 4;
/// How far, in sentences, the match may stray from the diagonal.
constexpr int kBand = 12;

Span joinedSpans(const std::vector<Span>& spans, int first, int end) {
    return {spans[first].start, spans[end - 1].end};
}

/// After Gale and Church (1993): the cheapest sequence of groups, where a group costs more the more sentences it joins
/// and the more its sides differ in length. Empty if there is none.
std::vector<SpanPair> matchByLength(const std::vector<Span>& sources, const std::vector<Span>& targets) {
    const auto n = static_cast<int>(sources.size());
    const auto m = static_cast<int>(targets.size());
    const double ratio = 1.0 * joinedSpans(targets, 0, m).length() / joinedSpans(sources, 0, n).length();
    using Place = std::pair<int, int>;
    std::map<Place, std::pair<double, Place>> best{{{0, 0}, {0, {}}}};
    for (const auto& [from, reached] : best) { // later places are added as it goes
        for (int i = from.first + 1; i <= std::min(n, from.first + kMostJoined); ++i) {
            for (int j = from.second + 1; j <= std::min(m, from.second + kMostJoined); ++j) {
                if (std::abs(j - 1.0 * i * m / n) > kBand)
                    continue;
                const double expected = ratio * joinedSpans(sources, from.first, i).length();
                const double actual = joinedSpans(targets, from.second, j).length();
                const double cost = reached.first + std::pow(actual - expected, 2) / (4 * (actual + expected)) +
                                    3 * (i - from.first + j - from.second - 2);
                if (const auto known = best.find({i, j}); known == best.end() || cost < known->second.first)
                    best[{i, j}] = {cost, from};
            }
        }
    }
    std::vector<SpanPair> pairs;
    for (Place to{n, m}; to.first > 0 && best.contains(to); to = best[to].second) {
        const Place from = best[to].second;
        pairs.push_back({joinedSpans(sources, from.first, to.first), joinedSpans(targets, from.second, to.second)});
    }
    return {pairs.rbegin(), pairs.rend()};
}

/// Part `part` of `parts` with equally many pieces, cut between words unless a word is longer than a part.
Span shareOf(const SplitText& text, int offset, std::size_t part, std::size_t parts) {
    const auto cut = [&](std::size_t at) {
        const std::size_t piece = text.pieces.size() * at / parts;
        if (piece == text.pieces.size())
            return offset + static_cast<int>(text.text.size());
        const Word& word = text.words[text.pieces[piece].word];
        return offset + (piece - word.firstPiece < kWholePieces / 2 ? word.span.start : text.pieces[piece].span.start);
    };
    return {cut(part), cut(part + 1)};
}

} // namespace

std::vector<SpanPair> pairSentences(const Model& model, const QString& source, const QString& target) {
    const std::vector<Span> sources = findSentences(source);
    const std::vector<Span> targets = findSentences(target);
    std::vector<SpanPair> matched;
    if (sources.size() > 1 && targets.size() > 1 &&
        (sources.size() == targets.size() || model.splitSource(source).pieces.size() > kWholePieces))
        matched = matchByLength(sources, targets);
    if (matched.empty())
        matched = {SpanPair{spanOf(source), spanOf(target)}};

    std::vector<SpanPair> pairs;
    for (const SpanPair& pair : matched) {
        const SplitText from = model.splitSource(pair.source.of(source));
        const SplitText to = model.splitTarget(pair.target.of(target));
        const std::size_t parts =
            1 + std::max(from.pieces.size(), to.pieces.size() / 2) / (kMaxSourcePieces - kWholePieces);
        for (std::size_t part = 0; part < parts; ++part)
            pairs.push_back(
                {shareOf(from, pair.source.start, part, parts), shareOf(to, pair.target.start, part, parts)});
    }
    return pairs;
}

} // namespace beamscope
