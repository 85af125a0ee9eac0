#include "core/analysis/evidence.h"

#include "core/text/words.h"

#include <QSet>

#include <algorithm>
#include <cmath>
#include <numeric>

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
        for (const QChar letter : text)
            signs.size += letter.script() == QChar::Script_Han ? 3 : 1;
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

std::vector<WordSigns> sourceSigns(const Review& review) {
    return signsOf(review.source, review.target, [&](int i, int j) { return review.words.at(i, j); });
}

double squashed(double value) {
    return std::asinh(value);
}

double logOfWeight(double weight) {
    return std::log(weight + 0.02);
}

double flag(bool set) {
    return set ? 1 : 0;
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
    const std::array values{flag(own.lexical),
                            std::log(own.size + 1),
                            std::log(text.words[word].endPiece - text.words[word].firstPiece),
                            flag(word > 0 && spelling != spelling.toLower()),
                            flag(own.copied),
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
                            flag(word == 0),
                            flag(word >= last - 1),
                            std::log(last + 1),
                            lengthRatio};
    return {values.begin(), values.end()};
}

void append(Features& features, std::initializer_list<double> values) {
    features.insert(features.end(), values.begin(), values.end());
}

/// The log of the translation's letters over the source's.
double lengthRatioOf(const Review& review) {
    const auto letters = [](const SplitText& text) {
        double count = 5;
        for (const QChar letter : text.text)
            count += letter.script() == QChar::Script_Han ? 3.5 : 1;
        return count;
    };
    return std::clamp(std::log(letters(review.target) / letters(review.source)), -1.5, 1.5);
}

} // namespace

std::vector<Doubt> findDoubts(const Review& review, ReviewDepth depth) {
    const bool thorough = depth == ReviewDepth::Thorough;
    const std::vector<WordSigns> signs = sourceSigns(review);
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
    }
}

std::vector<Features> omissionEvidence(const Review& review, const Hypothesis& hypothesis,
                                       std::span<const Doubt> doubts) {
    const std::vector<WordSigns> signs = sourceSigns(review);
    const double ratio = lengthRatioOf(review);
    const double meanLogProb = hypothesis.measures.logProb / static_cast<double>(hypothesis.tokens.size());
    std::vector<Features> result;
    for (int word = 0; word < signs.size(); ++word) {
        Features& features = result.emplace_back(wordFeatures(review.source, signs, word, ratio));
        const auto near =
            std::ranges::find_if(doubts, [word](const Doubt& d) { return d.first <= word && word < d.end; });
        const Doubt doubt = near == doubts.end() ? Doubt() : *near;
        double letters = 0;
        for (int i = doubt.first; i < doubt.end; ++i)
            letters += signs[i].size;
        double beside = 0;
        for (const Doubt& other : doubts)
            if (other.end == word || other.first == word + 1)
                beside = std::max(beside, other.gain);
        const int partnerPiece = review.target.words[signs[word].partner].firstPiece;
        append(features, {flag(near != doubts.end()), std::log(letters + 1), std::log(doubt.end - doubt.first + 1),
                          squashed(doubt.gain), squashed(doubt.mostHelp), squashed(doubt.mostHarm), squashed(beside),
                          squashed(meanLogProb), squashed(hypothesis.tokenLogProbs[partnerPiece]),
                          squashed(hypothesis.tokenLogProbs.back())});
    }
    return result;
}

std::vector<Features> additionEvidence(const Review& review, const Hypothesis& hypothesis) {
    const std::vector<WordSigns> signs =
        signsOf(review.target, review.source, [&](int j, int i) { return review.words.at(i, j); });
    const double ratio = lengthRatioOf(review);
    const auto opening = [&](int j) { return squashed(hypothesis.tokenLogProbs[review.target.words[j].firstPiece]); };
    const auto focus = [&](int j) { return signs[j].peak / (signs[j].weight + 0.02); };
    std::vector<Features> result;
    for (int word = 0; word < signs.size(); ++word) {
        const Word& own = review.target.words[word];
        const auto first = hypothesis.tokenLogProbs.begin();
        append(result.emplace_back(wordFeatures(review.target, signs, word, ratio)),
               {opening(word), squashed(std::accumulate(first + own.firstPiece, first + own.endPiece, 0.0)),
                around(signs, word, 1, opening), around(signs, word, 3, opening), around(signs, word, 40, opening),
                focus(word), around(signs, word, 2, focus),
                logOfWeight(review.words.sources == 0 ? 0 : review.words.coverage(signs[word].partner))});
    }
    return result;
}

} // namespace beamscope
