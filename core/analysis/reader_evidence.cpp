#include "core/analysis/reader_evidence.h"

#include "core/analysis/word_traits.h"

#include <algorithm>
#include <cmath>

namespace beamscope {
namespace {

/// The cosines between a pair's units, seen from one of its sides.
struct Facing {
    const Alignment& matrix;
    bool fromTarget;

    int others() const { return fromTarget ? matrix.sources : matrix.targets; }
    double operator()(int own, int other) const { return fromTarget ? matrix.at(other, own) : matrix.at(own, other); }
    int closest(int own) const { return fromTarget ? matrix.sourceOf(own) : matrix.targetOf(own); }
    double best(int own) const { return others() == 0 ? 0 : (*this)(own, closest(own)); }
};

struct PairCosines {
    std::array<Alignment, kLayers> words;
    Alignment links;
    Alignment pieces;
    Alignment sentences;
    Alignment matched; ///< the cosines of a one-to-one matching of words, and 0 elsewhere
};

/// How one word stands to the other side.
struct Standing : WordTraits {
    std::array<double, kLayers> best{};
    std::array<double, kLayers> withPartner{};
    int partner = 0; ///< the closest word of the other side
    double link = 0;
    double matched = 0;
    int pieces = 0;
    double rarity = 0;
    double meanPiece = 0; ///< of its pieces' best cosines: the parts of a compound may each have a word of their own
    double worstPiece = 1;
    double spelt = 0; ///< how much of its sound some word of the other side has
    double consonants = 0;
    double negated = 0;        ///< the best cosine with a negation of the other side
    double sentence = 0;       ///< the best cosine of its sentence
    std::pair<int, int> mates; ///< the first and last word of its sentence
    double missing = 0;        ///< how far it points the way in which the two meanings differ

    double weight() const { return lexical ? std::min(size, 6.0) : 0.5; }
    double lack() const { return lexical ? rarity * (1 - link) : 0; }
};

/// Pairs off the closest words first, so that a word cannot account for two.
Alignment matchGreedily(const Alignment& cosines) {
    constexpr double leastCosine = 0.3;
    std::vector<int> cells;
    for (int cell = 0; cell < cosines.weights.size(); ++cell)
        if (cosines.weights[cell] > leastCosine)
            cells.push_back(cell);
    std::ranges::stable_sort(cells, std::greater(), [&cosines](int cell) { return cosines.weights[cell]; });
    Alignment matched = Alignment::zeros(cosines.sources, cosines.targets);
    std::vector<bool> sourceTaken(cosines.sources);
    std::vector<bool> targetTaken(cosines.targets);
    for (const int cell : cells) {
        if (!sourceTaken[cell / cosines.targets] && !targetTaken[cell % cosines.targets]) {
            sourceTaken[cell / cosines.targets] = targetTaken[cell % cosines.targets] = true;
            matched.weights[cell] = cosines.weights[cell];
        }
    }
    return matched;
}

void addPieces(Standing& word, Span span, const Reading& reading, const Facing& pieces) {
    const auto first =
        std::ranges::upper_bound(reading.pieces, span.start, {}, [](const Piece& p) { return p.span.end; });
    for (auto piece = first; piece != reading.pieces.end() && piece->span.start < span.end; ++piece) {
        const double best = pieces.best(static_cast<int>(piece - reading.pieces.begin()));
        word.meanPiece += (best - word.meanPiece) / ++word.pieces;
        word.worstPiece = std::min(word.worstPiece, best);
        // The vocabulary is sorted by frequency, and its 250,000 pieces make this 0 to 1.
        word.rarity = std::max(word.rarity, std::log(piece->id + 1.0) / 12.5);
    }
}

/// For each word, the cosine between what it adds to its text's meaning and what that meaning has over the other's.
Alignment pullOfWords(const ReadText& own, const ReadText& other) {
    const Vectors meaning = own.reading.meaning();
    Vectors surplus = meaning;
    surplus.subtract(other.reading.meaning()[0]);
    Vectors words = own.reading.vectorsOf(own.words, Layer::Top);
    words.subtract(meaning[0]);
    return cosines(words, surplus);
}

std::vector<Standing> standingsOf(const ReadText& own, const ReadText& other, std::span<const WordTraits> ownTraits,
                                  std::span<const WordTraits> otherTraits, const PairCosines& pair, bool fromTarget) {
    const Facing upper{pair.words[static_cast<int>(Layer::Upper)], fromTarget};
    const Alignment pull = pullOfWords(own, other);
    const std::vector<Span>& sentences = own.reading.sentences;
    std::vector<Standing> result;
    for (int i = 0, sentence = 0; i < own.words.size(); ++i) {
        Standing& word = result.emplace_back(Standing{ownTraits[i]});
        while (sentence + 1 < sentences.size() && sentences[sentence].end <= own.words[i].start)
            ++sentence;
        const Span around = sentences.empty() ? own.words[i] : sentences[sentence];
        word.mates = {std::ranges::upper_bound(own.words, around.start, {}, &Span::end) - own.words.begin(),
                      std::ranges::lower_bound(own.words, around.end, {}, &Span::start) - own.words.begin() - 1};
        addPieces(word, own.words[i], own.reading, {pair.pieces, fromTarget});
        if (upper.others() == 0 || sentences.empty())
            continue;
        word.partner = upper.closest(i);
        for (int layer = 0; layer < kLayers; ++layer) {
            const Facing facing{pair.words.at(layer), fromTarget};
            word.best.at(layer) = facing.best(i);
            word.withPartner.at(layer) = facing(i, word.partner);
        }
        word.link = Facing{pair.links, fromTarget}.best(i);
        word.matched = Facing{pair.matched, fromTarget}.best(i);
        word.sentence = Facing{pair.sentences, fromTarget}.best(sentence);
        word.missing = pull.at(i, 0);
        for (int j = 0; j < upper.others() && word.lexical; ++j) {
            word.spelt = std::max(word.spelt, word.sound.lettersIn(otherTraits[j].sound));
            word.consonants = std::max(word.consonants, word.sound.consonantsIn(otherTraits[j].sound));
            if (otherTraits[j].negation != Negation::Kind::None)
                word.negated = std::max(word.negated, upper(i, j));
        }
    }
    return result;
}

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

double bit(bool set) {
    return set ? 1 : 0;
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
        double mostLack = 0;
        double unmatchedName = 0;
        for (const Standing& word : own_) {
            pieces += word.pieces;
            mostLack = std::max(mostLack, word.rarity * (1 - upperCosine(word)) * bit(word.lexical));
            unmatchedName =
                std::max(unmatchedName, bit(word.capital && !word.opening) * word.lack() * (1 - word.spelt));
        }
        return featuresOf({std::log(pieces), meanOver(own_, 0, last, upperCosine),
                           meanOver(own_, 0, last, &Standing::link), meanOver(own_, 0, last, &Standing::caseless),
                           mostLack, unmatchedName, negations(Negation::Kind::Plain), negations(Negation::Kind::Hint)});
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
    }

    void addNeighbours(Features& features, int i) const {
        for (const int side : {-1, 1}) {
            const Standing& next = own_[std::clamp(i + side, 0, static_cast<int>(own_.size()) - 1)];
            append(features,
                   {upperCosine(next), next.link, bit(next.lexical), bit(next.capital && !next.opening),
                    meanOver(own_, i + std::min(side, 3 * side), i + std::max(side, 3 * side), &Standing::link)});
        }
        for (const int reach : {1, 3})
            append(features, {meanOver(own_, i - reach, i + reach, upperCosine),
                              meanOver(own_, i - reach, i + reach, &Standing::matched),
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
    constexpr int upper = static_cast<int>(Layer::Upper);
    PairCosines pair;
    for (int layer = 0; layer < kLayers; ++layer)
        pair.words.at(layer) = cosines(source.reading.vectorsOf(source.words, static_cast<Layer>(layer)),
                                       target.reading.vectorsOf(target.words, static_cast<Layer>(layer)));
    pair.links = linksFrom(pair.words[upper]);
    pair.matched = matchGreedily(pair.words[upper]);
    pair.pieces = cosines(source.reading.pieceVectors[upper], target.reading.pieceVectors[upper]);
    pair.sentences = cosines(source.reading.sentenceVectors, target.reading.sentenceVectors);

    const std::vector<WordTraits> sourceTraits = traitsOf(source.text, source.language, source.words);
    const std::vector<WordTraits> targetTraits = traitsOf(target.text, target.language, target.words);
    const std::vector<Standing> sources = standingsOf(source, target, sourceTraits, targetTraits, pair, false);
    const std::vector<Standing> targets = standingsOf(target, source, targetTraits, sourceTraits, pair, true);

    ReaderEvidence evidence{.links = pair.links, .similarity = similarity(source.reading, target.reading)};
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
    evidence.whole = describe(source, target, sources, targets, evidence.source.words);
    describe(target, source, targets, sources, evidence.target.words);
    return evidence;
}

} // namespace beamscope
