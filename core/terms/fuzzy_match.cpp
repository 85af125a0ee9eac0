#include "core/terms/fuzzy_match.h"

#include "core/terms/tokens.h"

#include <algorithm>

namespace beamscope {
namespace {

/// A word in other capitals is a small difference, but one.
constexpr double kCostOfCase = 0.1;

std::vector<uint> sortedHashes(const QString& text) {
    const QString folded = text.toCaseFolded();
    std::vector<uint> hashes;
    for (const Span token : findTokens(folded))
        hashes.push_back(static_cast<uint>(qHash(QStringView(folded).sliced(token.start, token.length()))));
    std::ranges::sort(hashes);
    return hashes;
}

/// Built from the back, with neighbours joined.
void prependToken(std::vector<Span>& spans, const std::vector<Span>& tokens, std::size_t token) {
    if (!spans.empty() && token + 1 < tokens.size() && spans.front().start == tokens[token + 1].start)
        spans.front().start = tokens[token].start;
    else
        spans.insert(spans.begin(), tokens[token]);
}

} // namespace

Similarity compareTexts(const QString& a, const QString& b) {
    const std::vector<Span> inA = findTokens(a);
    const std::vector<Span> inB = findTokens(b);
    const auto change = [&](std::size_t i, std::size_t j) {
        const QStringView x = QStringView(a).sliced(inA[i].start, inA[i].length());
        const QStringView y = QStringView(b).sliced(inB[j].start, inB[j].length());
        return x.size() != y.size() ? 1 : x == y ? 0 : x.compare(y, Qt::CaseInsensitive) == 0 ? kCostOfCase : 1;
    };
    const std::size_t width = inB.size() + 1;
    std::vector<double> distance((inA.size() + 1) * width);
    for (std::size_t i = 0; i <= inA.size(); ++i)
        for (std::size_t j = 0; j < width; ++j)
            distance[i * width + j] =
                i == 0 || j == 0 ? static_cast<double>(i + j)
                                 : std::min({distance[(i - 1) * width + j - 1] + change(i - 1, j - 1),
                                             distance[(i - 1) * width + j] + 1, distance[i * width + j - 1] + 1});

    Similarity similarity{1 -
                          distance.back() / static_cast<double>(std::max({inA.size(), inB.size(), std::size_t{1}}))};
    for (std::size_t i = inA.size(), j = inB.size(); i > 0 || j > 0;) {
        const double here = distance[i * width + j];
        if (i > 0 && j > 0 && here == distance[(i - 1) * width + j - 1] + change(i - 1, j - 1)) {
            if (change(--i, --j) > 0) {
                prependToken(similarity.onlyInA, inA, i);
                prependToken(similarity.onlyInB, inB, j);
            }
        } else if (j == 0 || (i > 0 && here == distance[(i - 1) * width + j] + 1)) {
            prependToken(similarity.onlyInA, inA, --i);
        } else {
            prependToken(similarity.onlyInB, inB, --j);
        }
    }
    return similarity;
}

void FuzzyIndex::add(const QString& text) {
    for (const uint word : sortedHashes(text)) {
        if (std::vector<int>& holders = holders_[word]; holders.empty() || holders.back() != size())
            holders.push_back(size());
        words_.push_back(word);
    }
    starts_.push_back(static_cast<int>(words_.size()));
}

std::vector<int> FuzzyIndex::candidates(const QString& text, int count) const {
    const std::vector<uint> words = sortedHashes(text);
    static const std::vector<int> none;
    std::vector<const std::vector<int>*> lists;
    for (const uint word : words) {
        const auto found = holders_.constFind(word);
        lists.push_back(found == holders_.cend() ? &none : &*found);
    }
    // A similar text lacks only so many of the words, so it has one of any more than that. The rarest cost least.
    std::ranges::sort(lists, {}, &std::vector<int>::size);
    lists.resize(std::min(lists.size(), static_cast<std::size_t>((1 - kLeastSimilarity) * words.size()) + 1));

    std::vector<bool> seen(size());
    std::vector<std::pair<double, int>> shares;
    std::vector<uint> shared;
    for (const std::vector<int>* holders : lists) {
        for (const int other : *holders) {
            const auto [fewer, more] =
                std::minmax<double>({1.0 * words.size(), 1.0 * (starts_[other + 1] - starts_[other])});
            if (seen[other] || fewer < kLeastSimilarity * more)
                continue;
            seen[other] = true;
            shared.clear();
            std::set_intersection(words.begin(), words.end(), words_.begin() + starts_[other],
                                  words_.begin() + starts_[other + 1], std::back_inserter(shared));
            if (const double share = static_cast<double>(shared.size()) / more; share >= kLeastSimilarity)
                shares.emplace_back(share, other);
        }
    }
    const auto end = shares.begin() + std::min<std::ptrdiff_t>(count, std::ssize(shares));
    std::partial_sort(shares.begin(), end, shares.end(), std::greater());
    std::vector<int> best;
    std::transform(shares.begin(), end, std::back_inserter(best), [](const auto& share) { return share.second; });
    return best;
}

} // namespace beamscope
