#include "core/lessons/facts.h"

#include "core/model/model_settings.h"
#include "core/text/words.h"

#include <algorithm>
#include <cmath>

namespace beamscope {
namespace {

QString subjectText(const Subject& s) {
    return s.search.text(s.hypothesis.tokens);
}

QStringList foldedWords(const QString& text) {
    QStringList words;
    for (const Span span : findWords(text))
        if (hasLetterOrDigit(span.of(text)))
            words << span.of(text).toCaseFolded();
    return words;
}

/// How often the translation has these whole words in a row, in any case.
double timesSaid(const Subject& s, const QString& phrase) {
    const auto padded = [](const QString& text) { return ' ' + foldedWords(text).join(' ') + ' '; };
    return static_cast<double>(padded(subjectText(s)).count(padded(phrase)));
}

int sourceWordNamed(const Subject& s, const QString& word) {
    for (int index = 0; index < s.search.source.words.size(); ++index)
        if (s.search.source.wordText(index) == word)
            return index;
    throw Error(QString("\"%1\" is not one of the words of \"%2\".").arg(word, s.search.source.text));
}

double ofSourceWord(const Subject& s, std::span<const double> perUnit, const QString& word) {
    return sumByWord(perUnit, s.search.source, s.search.attention)[sourceWordNamed(s, word)];
}

double coverageTermOf(const Subject& s, const QString& word) {
    std::vector<double> terms(s.hypothesis.coverage().size());
    for (std::size_t unit = 0; unit < terms.size(); ++unit)
        terms[unit] = s.hypothesis.foci.back()->termOf(unit, s.search.trace.options.beta);
    return ofSourceWord(s, terms, word);
}

/// [source words], as the last token was written.
std::vector<double> lastAttention(const Subject& s) {
    std::vector<double> weights(s.search.source.words.size());
    const std::vector<float>& row = s.hypothesis.foci.back()->attention;
    for (std::size_t piece = 0; piece < row.size(); ++piece)
        weights[s.search.source.pieces[piece].word] += row[piece];
    return weights;
}

QString mostAttended(const Subject& s) {
    const std::vector<double> weights = lastAttention(s);
    return s.search.source.wordText(static_cast<int>(std::ranges::max_element(weights) - weights.begin()));
}

double rankOfText(const Subject& s, const QString& text) {
    const std::vector<int> slotsByRank = s.search.trace.ranking(s.step);
    for (std::size_t rank = 0; rank < slotsByRank.size(); ++rank)
        if (s.search.text(s.search.trace.tokens(s.step, slotsByRank[rank])) == text)
            return static_cast<double>(rank + 1);
    return 0;
}

} // namespace

Subject Subject::in(const Inspection& search, int rank, int step) {
    const Trace& trace = search.trace;
    const int index = step == 0 ? trace.lastStep() : step - 1;
    if (index < 0 || index > trace.lastStep())
        throw Error(QString("The search has %1 steps, not %2.").arg(trace.steps.size()).arg(step));
    const std::vector<int> ranking = trace.ranking(index);
    if (rank < 1 || rank > ranking.size())
        throw Error(QString("The beam holds %1 hypotheses, not %2.").arg(ranking.size()).arg(rank));
    return {search, index, trace.hypothesis(index, ranking[rank - 1])};
}

std::span<const FactField> factFields() {
    using enum FactType;
    using S = const Subject&;
    using T = const QString&;
    static const std::vector<FactField> fields{
        {"text", Text, false, [](S s, T) -> Fact { return subjectText(s); }},
        {"length", Number, false, [](S s, T) -> Fact { return static_cast<double>(s.hypothesis.tokens.size()); }},
        {"words", Number, false,
         [](S s, T) -> Fact { return static_cast<double>(foldedWords(subjectText(s)).size()); }},
        {"finished", Truth, false, [](S s, T) -> Fact { return s.hypothesis.finished; }},
        {"has", Truth, true, [](S s, T phrase) -> Fact { return timesSaid(s, phrase) > 0; }},
        {"count", Number, true, [](S s, T phrase) -> Fact { return timesSaid(s, phrase); }},
        {"rankOf", Number, true, [](S s, T text) -> Fact { return rankOfText(s, text); }},
        {"p", Number, false, [](S s, T) -> Fact { return std::exp(s.hypothesis.measures.logProb); }},
        {"logP", Number, false, [](S s, T) -> Fact { return s.hypothesis.measures.logProb; }},
        {"c", Number, false, [](S s, T) -> Fact { return s.hypothesis.measures.coverageScore; }},
        {"cp", Number, false, [](S s, T) -> Fact { return s.hypothesis.measures.coveragePenalty; }},
        {"score", Number, false, [](S s, T) -> Fact { return s.hypothesis.score.total(); }},
        {"coverage", Number, true, [](S s, T word) -> Fact { return ofSourceWord(s, s.hypothesis.coverage(), word); }},
        {"term", Number, true, [](S s, T word) -> Fact { return coverageTermOf(s, word); }},
        {"token", Text, false, [](S s, T) -> Fact { return s.search.piece(s.hypothesis.tokens.back()).trimmed(); }},
        {"tokenP", Number, false, [](S s, T) -> Fact { return std::exp(s.hypothesis.tokenLogProbs.back()); }},
        {"looksAt", Text, false, [](S s, T) -> Fact { return mostAttended(s); }},
        {"attention", Number, true, [](S s, T word) -> Fact { return lastAttention(s)[sourceWordNamed(s, word)]; }},
        {"heads", Text, false, [](S s, T) -> Fact { return s.search.attention.toString(); }},
        {"steps", Number, false, [](S s, T) -> Fact { return static_cast<double>(s.search.trace.steps.size()); }},
        {"scoring", Text, false, [](S s, T) -> Fact { return nameOf(s.search.trace.options.scoring); }},
        {"beam", Number, false, [](S s, T) -> Fact { return static_cast<double>(s.search.trace.options.beam); }},
        {"alpha", Number, false, [](S s, T) -> Fact { return s.search.trace.options.alpha; }},
        {"beta", Number, false, [](S s, T) -> Fact { return s.search.trace.options.beta; }},
    };
    return fields;
}

} // namespace beamscope
