#include "core/analysis/checks/stretches.h"

#include "core/text/sentences.h"
#include "core/text/words.h"

#include <algorithm>

namespace beamscope {
namespace {

/// A finding takes in the words beside it from this risk on.
constexpr double kAdjoiningRisk = 0.2;

template <typename Word>
std::vector<RiskedWord> lexicalWords(const QString& text, const std::vector<Word>& words, float Word::*risk) {
    std::vector<RiskedWord> result;
    for (int i = 0; i < words.size(); ++i)
        if (hasLetterOrDigit(words[i].span.of(text)))
            result.push_back({words[i].span, i, words[i].*risk});
    return result;
}

} // namespace

std::vector<RiskedWord> lexicalSourceWords(const Review& review) {
    return lexicalWords(review.source, review.sourceWords, &SourceWord::omissionRisk);
}

std::vector<RiskedWord> lexicalTargetWords(const Review& review) {
    return lexicalWords(review.target, review.targetWords, &TargetWord::additionRisk);
}

Span spanOver(std::span<const RiskedWord> words) {
    return words.empty() ? Span() : Span{words.front().span.start, words.back().span.end};
}

std::vector<RiskyStretch> riskyStretches(std::span<const RiskedWord> words) {
    const auto adjoins = [](const RiskedWord& word) { return word.risk >= kAdjoiningRisk; };
    std::vector<RiskyStretch> stretches;
    for (auto end = words.begin(), first = end; (first = std::find_if(end, words.end(), adjoins)) != words.end();) {
        end = std::find_if_not(first, words.end(), adjoins);
        if (const double risk = std::ranges::max_element(first, end, {}, &RiskedWord::risk)->risk;
            risk >= kReportedRisk)
            stretches.push_back({{first, end}, risk});
    }
    return stretches;
}

std::vector<RiskyStretch> riskySentences(const QString& text, const QString& language,
                                         std::span<const RiskedWord> words) {
    const std::vector<Span> sentences = findSentences(text, language);
    std::vector<RiskyStretch> risky;
    if (sentences.size() < 2)
        return risky;
    for (const Span sentence : sentences) {
        const auto first =
            std::ranges::find_if(words, [&](const RiskedWord& w) { return w.span.start >= sentence.start; });
        const auto end =
            std::find_if(first, words.end(), [&](const RiskedWord& w) { return w.span.start >= sentence.end; });
        double letters = 0;
        double atRisk = 0;
        double highest = 0;
        for (const RiskedWord& word : std::span(first, end)) {
            letters += word.span.length();
            atRisk += word.risk >= kAdjoiningRisk ? word.span.length() : 0;
            highest = std::max(highest, word.risk);
        }
        // Names and small words find a likeness in the other sentences, so not every word need be at risk.
        if (end - first > 1 && highest >= kReportedRisk && atRisk >= 0.7 * letters)
            risky.push_back({{first, end}, highest});
    }
    return risky;
}

} // namespace beamscope
