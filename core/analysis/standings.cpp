#include "core/analysis/standings.h"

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
    Alignment centred; ///< the mean over the layers, with what all words of a text share taken off
    Alignment links;
    Alignment centredLinks;
    Alignment pieces;
    Alignment sentences;
    Alignment matched; ///< the cosines of a one-to-one matching of words, and 0 elsewhere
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

std::vector<Standing> standingsOfSide(const ReadText& own, const ReadText& other, std::span<const WordTraits> ownTraits,
                                      std::span<const WordTraits> otherTraits, const PairCosines& pair,
                                      bool fromTarget) {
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
        word.centred = Facing{pair.centred, fromTarget}.best(i);
        word.centredLink = Facing{pair.centredLinks, fromTarget}.best(i);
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
    for (int layer = 0; layer < kLayers; ++layer) {
        const Alignment tones = cosines(own.reading.vectorsOf(own.words, static_cast<Layer>(layer)), own.toneAxes);
        for (int i = 0; i < tones.sources; ++i)
            result[i].tone.at(layer) = tones.at(i, layer);
    }
    return result;
}

} // namespace

Standings standingsOf(const ReadText& source, const ReadText& target) {
    constexpr int upper = static_cast<int>(Layer::Upper);
    PairCosines pair;
    pair.centred = Alignment::zeros(std::ssize(source.words), std::ssize(target.words));
    for (int layer = 0; layer < kLayers; ++layer) {
        Vectors from = source.reading.vectorsOf(source.words, static_cast<Layer>(layer));
        Vectors to = target.reading.vectorsOf(target.words, static_cast<Layer>(layer));
        pair.words.at(layer) = cosines(from, to);
        from.centre();
        to.centre();
        const Alignment centred = cosines(from, to);
        for (std::size_t cell = 0; cell < centred.weights.size(); ++cell)
            pair.centred.weights[cell] += centred.weights[cell] / kLayers;
    }
    pair.centredLinks = linksFrom(pair.centred);
    pair.links = linksFrom(pair.words[upper]);
    pair.matched = matchGreedily(pair.words[upper]);
    pair.pieces = cosines(source.reading.pieceVectors[upper], target.reading.pieceVectors[upper]);
    pair.sentences = cosines(source.reading.sentenceVectors, target.reading.sentenceVectors);

    const std::vector<WordTraits> sourceTraits = traitsOf(source.text, source.language, source.words);
    const std::vector<WordTraits> targetTraits = traitsOf(target.text, target.language, target.words);
    return {standingsOfSide(source, target, sourceTraits, targetTraits, pair, false),
            standingsOfSide(target, source, targetTraits, sourceTraits, pair, true), pair.links};
}

} // namespace beamscope
