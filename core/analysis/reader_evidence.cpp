#include "core/analysis/reader_evidence.h"

#include "core/analysis/standings.h"

#include <algorithm>
#include <cmath>

namespace beamscope {
namespace {

/// The mean of a value over words first..last, those with more letters counting for more.
template <typename Value>
double meanOver(std::span<const Standing> words, int first, int last, const Value& value) {
    double sum = 0;
    double total = 1e-6;
    for (int i = std::max(0, first); i <= last && i < words.size(); ++i) {
        sum += words[i].weight() * std::invoke(value, words[i]);
        total += words[i].weight();
    }
    return sum / total;
}

double upperCosine(const Standing& word) {
    return word.best[static_cast<int>(Layer::Upper)];
}

/// One side's words as features. What is the same for all of them is worked out once.
class SideFeatures {
public:
    SideFeatures(std::span<const Standing> own, std::span<const Standing> other) : own_(own), other_(other) {}

    Features whole() const {
        const auto last = static_cast<int>(own_.size());
        const auto negations = [this](Negation::Kind kind) {
            return std::log1p(std::ranges::count(own_, kind, &Standing::negation));
        };
        double pieces = 2;
        double letters = 2;
        double content = 0;
        double lack = 0;
        double mostLack = 0;
        double unmatchedName = 0;
        for (const Standing& word : own_) {
            pieces += word.pieces;
            letters += word.size;
            content += word.lexical ? std::max(0.0, word.rarity - 0.4) : 0;
            lack += word.lexical ? word.rarity * std::pow(1 - std::max(word.centred, 0.0), 3) : 0;
            mostLack = std::max(mostLack, word.rarity * (1 - upperCosine(word)) * bit(word.lexical));
            unmatchedName =
                std::max(unmatchedName, bit(word.capital && !word.opening) * word.lack() * (1 - word.spelt));
        }
        return featuresOf({std::log(pieces), std::log(letters), std::log1p(content), std::log1p(lack),
                           meanOver(own_, 0, last, upperCosine), meanOver(own_, 0, last, &Standing::link),
                           meanOver(own_, 0, last, &Standing::caseless), mostLack, unmatchedName,
                           negations(Negation::Kind::Plain), negations(Negation::Kind::Hint)});
    }

    Features ofWord(int i) const {
        const Standing& word = own_[i];
        Features features = featuresOf({bit(word.lexical),
                                        bit(word.digits),
                                        bit(word.capital && !word.opening),
                                        bit(word.capital && word.opening),
                                        bit(word.negation == Negation::Kind::Plain),
                                        bit(word.negation == Negation::Kind::Hint),
                                        std::log1p(word.size),
                                        std::log1p(word.pieces),
                                        word.rarity,
                                        word.best[0],
                                        word.best[1],
                                        word.best[2],
                                        word.withPartner[0],
                                        word.withPartner[2],
                                        word.link,
                                        word.centred,
                                        word.centredLink,
                                        word.matched,
                                        word.meanPiece,
                                        word.worstPiece,
                                        word.spelt,
                                        word.consonants,
                                        word.negated,
                                        word.sentence,
                                        word.missing,
                                        bit(i + 2 >= own_.size())});
        addPartner(features, word);
        addNeighbours(features, i);
        addPlace(features, i);
        return features;
    }

private:
    void addPartner(Features& features, const Standing& word) const {
        const Standing partner = other_.empty() ? Standing() : other_[word.partner];
        append(features, {upperCosine(partner) - upperCosine(word), partner.rarity, std::log1p(partner.size),
                          bit(partner.capital && !partner.opening), partner.spelt, partner.missing});
        for (int layer = 0; layer < kLayers; ++layer) {
            const double own = word.tone.at(layer);
            const double other = partner.tone.at(layer);
            append(features, {std::abs(own - other), own * other});
        }
    }

    void addNeighbours(Features& features, int i) const {
        for (const int side : {-1, 1}) {
            const Standing& next = own_[std::clamp(i + side, 0, static_cast<int>(own_.size()) - 1)];
            append(features,
                   {upperCosine(next), next.link, next.centred, bit(next.lexical), bit(next.capital && !next.opening),
                    meanOver(own_, i + std::min(side, 3 * side), i + std::max(side, 3 * side), &Standing::link)});
        }
        for (const int reach : {1, 3})
            append(features, {meanOver(own_, i - reach, i + reach, upperCosine),
                              meanOver(own_, i - reach, i + reach, &Standing::matched),
                              meanOver(own_, i - reach, i + reach, &Standing::centred),
                              meanOver(own_, i - reach, i + reach, &Standing::centredLink),
                              meanOver(own_, i - reach, i + reach, &Standing::missing)});
        const auto [first, last] = own_[i].mates;
        append(features, {meanOver(own_, first, last, upperCosine), meanOver(own_, first, last, &Standing::link)});
    }

    /// Where its translation should stand, by the nearest linked words. A free rendering leaves words there that are
    /// unaccounted for themselves, and an omission leaves none.
    void addPlace(Features& features, int i) const {
        constexpr double firmLink = 0.6;
        const auto anchor = [&](int step) {
            for (int k = i + step; k >= 0 && k < own_.size(); k += step)
                if (own_[k].link > firmLink)
                    return std::pair(k, own_[k].partner);
            return step < 0 ? std::pair(-1, -1) : std::pair<int, int>(own_.size(), other_.size());
        };
        const auto [before, start] = anchor(-1);
        const auto [after, end] = anchor(1);
        const auto lackFrom = [this](int place, int step) {
            double lack = 0;
            for (int k = place + step; k >= 0 && k < other_.size() && other_[k].link <= firmLink; k += step)
                lack += other_[k].lack();
            return std::log1p(lack);
        };
        double ownLack = 0;
        for (int k = before + 1; k < after; ++k)
            ownLack += own_[k].lack();
        const int partner = own_[i].partner;
        append(features, {std::log1p(ownLack), lackFrom(start, 1), lackFrom(end, -1),
                          std::max(lackFrom(start, -1), lackFrom(end, 1)), std::asinh(end - start - 1),
                          std::log1p(std::min(std::abs(partner - start), std::abs(partner - end)))});
    }

    std::span<const Standing> own_;
    std::span<const Standing> other_;
};

} // namespace

ReaderEvidence compareReadings(const ReadText& source, const ReadText& target) {
    const auto [sources, targets, links] = standingsOf(source, target);
    ReaderEvidence evidence{.links = links, .similarity = similarity(source.reading, target.reading)};
    const auto describe = [&](const ReadText& own, const ReadText& other, std::span<const Standing> ownWords,
                              std::span<const Standing> otherWords, std::vector<Features>& words) {
        const SideFeatures side(ownWords, otherWords);
        Features whole = side.whole();
        std::ranges::copy(SideFeatures(otherWords, ownWords).whole(), std::back_inserter(whole));
        append(whole,
               {evidence.similarity, bit(capitalisesNouns(own.language)), bit(capitalisesNouns(other.language))});
        for (int i = 0; i < ownWords.size(); ++i)
            std::ranges::copy(whole, std::back_inserter(words.emplace_back(side.ofWord(i))));
        return whole;
    };
    evidence.whole = describe(source, target, sources, targets, evidence.sourceWords);
    describe(target, source, targets, sources, evidence.targetWords);
    return evidence;
}

} // namespace beamscope
