#include "core/analysis/model_evidence.h"

#include "core/analysis/forcing.h"
#include "core/analysis/word_traits.h"
#include "core/text/words.h"

#include <QSet>

#include <algorithm>
#include <cmath>

namespace beamscope {
namespace {

/// What attention and spelling say about one word, on either side.
struct WordSigns {
    bool lexical = false; ///< not punctuation
    double size = 0;      ///< in letters; a Chinese character counts for three
    double weight = 0;    ///< all the attention that it has
    double peak = 0;      ///< its strongest link
    double share = 0;     ///< the largest part that it has of any word on the other side
    double mutual = 0;    ///< the same, of the word that it is most strongly linked to
    bool copied = false;  ///< the other side has a word that begins alike
    int partner = 0;
};

QString stemOf(const QString& word) {
    return word.left(5).toCaseFolded();
}

/// `link(own, other)` is the attention between two words.
template <typename Link>
std::vector<WordSigns> signsOf(const SplitText& own, const SplitText& other, const Link& link) {
    QSet<QString> stems;
    std::vector<double> totals(other.words.size(), 0.05);
    for (int j = 0; j < other.words.size(); ++j) {
        stems << stemOf(other.wordText(j));
        for (int i = 0; i < own.words.size(); ++i)
            totals[j] += link(i, j);
    }
    std::vector<WordSigns> result(own.words.size());
    for (int i = 0; i < own.words.size(); ++i) {
        const QString text = own.wordText(i);
        WordSigns& signs = result[i];
        signs.lexical = hasLetterOrDigit(text);
        signs.size = sizeInLetters(text);
        signs.copied = signs.lexical && stems.contains(stemOf(text));
        for (int j = 0; j < other.words.size(); ++j) {
            signs.weight += link(i, j);
            signs.share = std::max(signs.share, link(i, j) / totals[j]);
            if (link(i, j) > signs.peak) {
                signs.peak = link(i, j);
                signs.mutual = signs.peak / totals[j];
                signs.partner = j;
            }
        }
    }
    return result;
}

std::vector<WordSigns> sourceSigns(const Aligned& aligned) {
    return signsOf(aligned.source, aligned.target, [&](int i, int j) { return aligned.words.at(i, j); });
}

double squashed(double value) {
    return std::asinh(value);
}

double logOfWeight(double weight) {
    return std::log(weight + 0.02);
}

/// The mean of a value over the words within `reach` of one, those with more letters counting for more.
template <typename Value>
double around(const std::vector<WordSigns>& signs, int word, int reach, const Value& value) {
    double sum = 0;
    double total = 1e-6;
    for (int i = std::max(0, word - reach); i <= word + reach && i < signs.size(); ++i) {
        const double weight = signs[i].lexical ? std::min(signs[i].size, 6.0) : 0.5;
        sum += weight * value(i);
        total += weight;
    }
    return sum / total;
}

/// The evidence that both sides have in common.
Features wordFeatures(const SplitText& text, const std::vector<WordSigns>& signs, int word, double lengthRatio) {
    const auto weight = [&](int i) { return logOfWeight(signs[i].weight); };
    const auto share = [&](int i) { return signs[i].share; };
    const int last = static_cast<int>(signs.size()) - 1;
    const WordSigns& own = signs[word];
    const QString spelling = text.wordText(word);
    const std::array values{bit(own.lexical),
                            std::log(own.size + 1),
                            std::log(text.words[word].endPiece - text.words[word].firstPiece),
                            bit(word > 0 && spelling != spelling.toLower()),
                            bit(own.copied),
                            weight(word),
                            logOfWeight(own.peak),
                            own.share,
                            own.mutual,
                            weight(std::max(word - 1, 0)),
                            weight(std::min(word + 1, last)),
                            around(signs, word, 1, share),
                            around(signs, word, 1, weight),
                            around(signs, word, 3, share),
                            around(signs, word, 3, weight),
                            around(signs, word, 40, weight),
                            bit(word == 0),
                            bit(word >= last - 1),
                            std::log(last + 1),
                            lengthRatio};
    return {values.begin(), values.end()};
}

/// The log of the translation's letters over the source's.
double lengthRatioOf(const Aligned& aligned) {
    const auto letters = [](const SplitText& text) {
        double count = 5;
        for (const QChar letter : text.text)
            count += letter.script() == QChar::Script_Han ? 3.5 : 1;
        return count;
    };
    return std::clamp(std::log(letters(aligned.target) / letters(aligned.source)), -1.5, 1.5);
}

/// For each target word, −log P of its first piece.
std::vector<double> surprisesOf(const Scrutinised& scrutinised) {
    std::vector<double> surprises;
    for (const Word& word : scrutinised.aligned.target.words)
        surprises.push_back(-scrutinised.hypothesis.tokenLogProbs[word.firstPiece]);
    return surprises;
}

/// Dropped words leave a seam. This is the surprise beside the translation of the nearest well-linked source word,
/// before (−1) or after (1) the given one.
double seamSurprise(const std::vector<WordSigns>& signs, const std::vector<double>& surprises, int word, int side) {
    for (int i = word + side; i >= 0 && i < signs.size(); i += side)
        if (signs[i].mutual > 0.5)
            return surprises[std::min<std::size_t>(signs[i].partner + (side < 0 ? 1 : 0), surprises.size() - 1)];
    return side < 0 ? surprises.front() : surprises.back();
}

/// How the model's wish to translate a source word fared.
struct Intent {
    double weight = 0;
    double thwarted = 0; ///< the surprise of the words that came instead, weighted by the wish
    double mostThwarted = 0;
    double kept = 0; ///< the weight with which it was wished for and a word linked to it came
};

std::vector<Intent> intentsOf(const Scrutinised& scrutinised, const std::vector<double>& surprises) {
    const Alignment& words = scrutinised.aligned.words;
    std::vector<Intent> intents(words.sources);
    for (int j = 0; j < scrutinised.intended.targets; ++j) {
        double total = 0.05;
        for (int i = 0; i < words.sources; ++i)
            total += words.at(i, j);
        for (int i = 0; i < words.sources; ++i) {
            const double wish = scrutinised.intended.at(i, j);
            const double linked = words.at(i, j) / total;
            const double thwarted = 4 * wish * (1 - linked) * surprises[j];
            intents[i] = {intents[i].weight + wish, intents[i].thwarted + thwarted,
                          std::max(intents[i].mostThwarted, thwarted), intents[i].kept + 4 * wish * linked};
        }
    }
    return intents;
}

void appendDoubt(Features& features, std::span<const Doubt> doubts, const std::vector<WordSigns>& signs, int word) {
    const auto near = std::ranges::find_if(doubts, [word](const Doubt& d) { return d.first <= word && word < d.end; });
    const Doubt doubt = near == doubts.end() ? Doubt() : *near;
    double letters = 0;
    for (int i = doubt.first; i < doubt.end; ++i)
        letters += signs[i].size;
    double beside = 0;
    for (const Doubt& other : doubts)
        if (other.end == word || other.first == word + 1)
            beside = std::max(beside, other.gain);
    append(features, {bit(near != doubts.end()), std::log(letters + 1), std::log(doubt.end - doubt.first + 1),
                      squashed(doubt.gain), squashed(doubt.mostHelp), squashed(doubt.mostHarm), squashed(doubt.harm),
                      squashed(beside)});
}

} // namespace

std::vector<Doubt> findDoubts(const Aligned& aligned, ReviewDepth depth) {
    const bool thorough = depth == ReviewDepth::Thorough;
    const std::vector<WordSigns> signs = sourceSigns(aligned);
    const auto count = static_cast<int>(signs.size());
    // How much text seems to be missing at a word, in letters.
    const auto lack = [&](int i) {
        return i < count && signs[i].lexical ? std::min(signs[i].size, 8.0) * std::max(0.0, 1 - signs[i].share / 0.5)
                                             : 0;
    };
    std::vector<std::pair<double, Doubt>> found;
    for (int first = 0; first < count; ++first) {
        if (lack(first) == 0)
            continue;
        double missing = 0;
        int end = first;
        // A short word between two doubtful ones may owe its coverage to its like elsewhere.
        for (; lack(end) > 0 || (lack(end + 1) > 0 && signs[end].size <= 3); ++end)
            missing += lack(end);
        if (missing > (thorough ? 0.8 : 7))
            found.push_back({missing, {first, end}});
        first = end;
    }
    std::ranges::stable_sort(found, std::greater(), [](const auto& entry) { return entry.first; });
    std::vector<Doubt> doubts;
    for (std::size_t i = 0; i < std::min<std::size_t>(found.size(), thorough ? 5 : 1); ++i)
        doubts.push_back(found[i].second);
    return doubts;
}

void weighDoubt(Doubt& doubt, const Hypothesis& with, const Hypothesis& without) {
    doubt.gain = without.measures.logProb - with.measures.logProb;
    for (std::size_t token = 0; token < with.tokenLogProbs.size(); ++token) {
        const double gain = without.tokenLogProbs[token] - with.tokenLogProbs[token];
        doubt.mostHelp = std::max(doubt.mostHelp, gain);
        doubt.mostHarm = std::max(doubt.mostHarm, -gain);
        doubt.harm += std::max(0.0, -gain - 1);
    }
}

AttentionChoice intentOf(const ModelInfo& model) {
    AttentionChoice choice{.heads = {}, .valueNorm = true, .leaveEnd = true};
    for (int layer = model.layers / 2; layer < model.layers; ++layer)
        choice.heads.push_back({layer, AttentionChoice::kAllHeads});
    return choice;
}

std::vector<Features> omissionEvidence(const Scrutinised& scrutinised) {
    const Aligned& aligned = scrutinised.aligned;
    const Hypothesis& hypothesis = scrutinised.hypothesis;
    const std::vector<WordSigns> signs = sourceSigns(aligned);
    const double ratio = lengthRatioOf(aligned);
    const double meanLogProb = hypothesis.measures.logProb / static_cast<double>(hypothesis.tokens.size());
    const std::vector<double> surprises = surprisesOf(scrutinised);
    const std::vector<Intent> intents = intentsOf(scrutinised, surprises);
    const auto thwarted = [&intents](int i) { return squashed(intents[i].thwarted); };
    const auto meant = [&intents](int i) { return logOfWeight(intents[i].weight); };
    std::vector<Features> result;
    for (int word = 0; word < signs.size(); ++word) {
        Features& features = result.emplace_back(wordFeatures(aligned.source, signs, word, ratio));
        appendDoubt(features, scrutinised.doubts, signs, word);
        append(features,
               {squashed(meanLogProb), squashed(surprises[signs[word].partner]), squashed(surprises.back()),
                squashed(seamSurprise(signs, surprises, word, -1)), squashed(seamSurprise(signs, surprises, word, 1)),
                bit(scrutinised.intended.sources > 0), meant(word), around(signs, word, 1, meant), thwarted(word),
                squashed(intents[word].mostThwarted), around(signs, word, 1, thwarted),
                around(signs, word, 40, thwarted), intents[word].kept});
    }
    return result;
}

std::vector<Features> additionEvidence(const Scrutinised& scrutinised) {
    const Aligned& aligned = scrutinised.aligned;
    const Hypothesis& hypothesis = scrutinised.hypothesis;
    const std::vector<WordSigns> signs =
        signsOf(aligned.target, aligned.source, [&](int j, int i) { return aligned.words.at(i, j); });
    const double ratio = lengthRatioOf(aligned);
    const auto opening = [&](int j) { return squashed(hypothesis.tokenLogProbs[aligned.target.words[j].firstPiece]); };
    const auto focus = [&](int j) { return signs[j].peak / (signs[j].weight + 0.02); };
    std::vector<Features> result;
    for (int word = 0; word < signs.size(); ++word) {
        append(result.emplace_back(wordFeatures(aligned.target, signs, word, ratio)),
               {opening(word), squashed(wordLogProb(hypothesis, aligned.target.words[word])),
                around(signs, word, 1, opening), around(signs, word, 3, opening), around(signs, word, 40, opening),
                focus(word), around(signs, word, 2, focus),
                logOfWeight(aligned.words.sources == 0 ? 0 : aligned.words.coverage(signs[word].partner))});
    }
    return result;
}

} // namespace beamscope
