#include "core/analysis/checks.h"

#include "core/analysis/carried_over.h"
#include "core/analysis/forcing.h"
#include "core/analysis/repeats.h"
#include "core/analysis/risk_model.h"
#include "core/text/words.h"

#include <algorithm>

namespace beamscope {
namespace {

/// A finding takes in the words beside it from this risk on.
constexpr double kAdjoiningRisk = 0.2;

struct RiskyWords {
    int first;
    int end;
    Span span;
    double risk;
};

/// The stretches around each word whose risk is high enough to report, without punctuation at their ends.
std::vector<RiskyWords> riskyStretches(const SplitText& text, const std::vector<double>& risks) {
    const auto lexical = [&text](int word) { return hasLetterOrDigit(text.wordText(word)); };
    std::vector<RiskyWords> stretches;
    for (int first = 0; first < risks.size(); ++first) {
        if (!lexical(first) || risks[first] < kAdjoiningRisk)
            continue;
        int last = first;
        double risk = 0;
        for (int word = first; word < risks.size() && (!lexical(word) || risks[word] >= kAdjoiningRisk); ++word) {
            if (lexical(word)) {
                last = word;
                risk = std::max(risk, risks[word]);
            }
        }
        if (risk >= kReportedRisk)
            stretches.push_back({first, last + 1, {text.words[first].span.start, text.words[last].span.end}, risk});
        first = last;
    }
    return stretches;
}

/// The attention of each target word's first piece alone.
Alignment openings(Alignment pieces, const SplitText& target) {
    for (const Word& word : target.words)
        for (int piece = word.firstPiece + 1; piece < word.endPiece; ++piece)
            for (int source = 0; source < pieces.sources; ++source)
                pieces.at(source, piece) = 0;
    return pieces;
}

Finding omissionFinding(const Examined& examined, const RiskyWords& words) {
    double coverage = 0;
    for (int word = words.first; word < words.end; ++word)
        coverage += examined.aligned.words.coverage(word) / (words.end - words.first);
    const auto helps = [&words](const Doubt& d) { return d.first < words.end && words.first < d.end && d.gain > 0; };
    const QString code = QString(std::ranges::any_of(examined.doubts, helps) ? "unwanted" : "uncovered") +
                         (words.end - words.first > 1 ? "-words" : "-word");
    return {FindingKind::Omission, true, words.span, {code, {QString::number(coverage, 'f', 2)}}, words.risk};
}

std::vector<Finding> findingsOf(const Examined& examined, const std::vector<double>& omissionRisk,
                                const std::vector<double>& additionRisk) {
    const Aligned& aligned = examined.aligned;
    const Hypothesis& hypothesis = examined.hypothesis;
    std::vector<Finding> findings = findRepeats(aligned, hypothesis);
    std::ranges::move(findChangedNumbers(aligned), std::back_inserter(findings));
    std::ranges::move(findCopies(aligned), std::back_inserter(findings));
    for (const RiskyWords& words : riskyStretches(aligned.target, additionRisk))
        if (std::ranges::none_of(findings, [&words](const Finding& f) { return f.span.overlaps(words.span); }))
            findings.push_back({FindingKind::Addition, false, words.span, {"unaccounted"}, words.risk});
    for (const RiskyWords& words : riskyStretches(aligned.source, omissionRisk))
        findings.push_back(omissionFinding(examined, words));
    if (!hypothesis.finished)
        findings.push_back({FindingKind::Cut,
                            false,
                            aligned.target.words.back().span,
                            {"length-limit", {QString::number(hypothesis.tokens.size())}},
                            1});
    std::ranges::stable_sort(findings, std::greater(), &Finding::confidence);
    return findings;
}

} // namespace

std::vector<Examined> examine(const Model& model, std::span<const Translated> translations, ReviewDepth depth,
                              const Progress& progress) {
    const bool thorough = depth == ReviewDepth::Thorough;
    const AttentionChoice intent = intentOf(model.info());
    std::vector<Examined> results;
    std::vector<Forced> variants;
    for (const auto& [sentence, hypothesis, given] : translations) {
        Aligned aligned{sentence->source, given != nullptr ? *given : model.join(hypothesis->tokens)};
        aligned.words = alignWords(alignPieces(*hypothesis, sentence->attention), aligned.source, aligned.target);
        std::vector<Doubt> doubts = findDoubts(aligned, depth);
        for (const Doubt& doubt : doubts)
            variants.push_back({treeWithout(model, aligned.source, doubt.first, doubt.end), hypothesis->tokens});
        if (thorough)
            variants.push_back({model.prepare(aligned.source, intent).tree, hypothesis->tokens});
        results.push_back({std::move(aligned), *hypothesis, std::move(doubts)});
    }
    const std::vector<Hypothesis> forced = force(std::move(variants), progress);
    auto next = forced.begin();
    for (Examined& examined : results) {
        for (Doubt& doubt : examined.doubts)
            weighDoubt(doubt, examined.hypothesis, *next++);
        if (thorough)
            examined.intended = alignWords(openings(alignPieces(*next++, intent), examined.aligned.target),
                                           examined.aligned.source, examined.aligned.target);
    }
    return results;
}

Review conclude(const Examined& examined) {
    static const RiskModel omissionModel("omission");
    static const RiskModel additionModel("addition");
    std::vector<double> omissionRisk;
    std::vector<double> additionRisk;
    std::ranges::transform(omissionEvidence(examined), std::back_inserter(omissionRisk), std::cref(omissionModel));
    std::ranges::transform(additionEvidence(examined), std::back_inserter(additionRisk), std::cref(additionModel));

    const auto& [source, target, words] = examined.aligned;
    Review review{source.text, target.text, {}, {}, findingsOf(examined, omissionRisk, additionRisk)};
    for (int s = 0; s < words.sources; ++s)
        review.sourceWords.push_back({source.words[s].span,
                                      words.targets > 0 ? target.words[words.targetOf(s)].span : Span(),
                                      static_cast<float>(words.coverage(s)), static_cast<float>(omissionRisk[s])});
    for (int t = 0; t < words.targets; ++t)
        if (target.words[t].span.length() > 0) // the end token is no word
            review.targetWords.push_back({target.words[t].span,
                                          words.sources > 0 ? source.words[words.sourceOf(t)].span : Span(),
                                          static_cast<float>(additionRisk[t])});
    return review;
}

std::vector<Review> review(const Model& model, std::span<const Translated> translations, ReviewDepth depth,
                           const Progress& progress) {
    std::vector<Review> reviews;
    for (const Examined& examined : examine(model, translations, depth, progress))
        reviews.push_back(conclude(examined));
    return reviews;
}

} // namespace beamscope
