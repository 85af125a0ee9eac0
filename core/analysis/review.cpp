#include "core/analysis/review.h"

#include "core/analysis/carried_over.h"
#include "core/analysis/forcing.h"
#include "core/analysis/repeats.h"
#include "core/analysis/risk_model.h"
#include "core/text/words.h"

#include <algorithm>

namespace beamscope {
namespace {

constexpr double kReportedRisk = 0.5;
/// A finding takes in the words beside it from this risk on.
constexpr double kAdjoiningRisk = 0.2;

struct KindNames {
    const char* name;
    const char* title;
};
constexpr std::array<KindNames, 7> kKindNames{{{"omission", "Left out"},
                                               {"addition", "Invented"},
                                               {"repetition", "Repeated"},
                                               {"loop", "Loop"},
                                               {"copy", "Not translated"},
                                               {"number", "Number changed"},
                                               {"cut", "Cut off"}}};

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

Finding omissionFinding(const Review& review, const RiskyWords& words, std::span<const Doubt> doubts) {
    double coverage = 0;
    for (int word = words.first; word < words.end; ++word)
        coverage += review.words.coverage(word) / (words.end - words.first);
    const bool several = words.end - words.first > 1;
    QString reason = QString(several ? "Coverage is %1 a word" : "Coverage is %1").arg(coverage, 0, 'f', 2);
    const auto helps = [&words](const Doubt& d) { return d.first < words.end && words.first < d.end && d.gain > 0; };
    if (std::ranges::any_of(doubts, helps))
        reason += QString(", and the translation gets likelier when %1 taken out of the source")
                      .arg(several ? "they are" : "it is");
    return {FindingKind::Omission, true, words.span, reason + '.', words.risk};
}

void addFindings(Examined& examined) {
    Review& review = examined.review;
    const Hypothesis& hypothesis = examined.hypothesis;
    static const RiskModel omissionRisk("omission");
    static const RiskModel additionRisk("addition");
    std::ranges::transform(omissionEvidence(examined), std::back_inserter(review.omissionRisk),
                           std::cref(omissionRisk));
    std::ranges::transform(additionEvidence(examined), std::back_inserter(review.additionRisk),
                           std::cref(additionRisk));

    std::vector<Finding>& findings = review.findings = findRepeats(review, hypothesis);
    std::ranges::move(findChangedNumbers(review), std::back_inserter(findings));
    std::ranges::move(findCopies(review), std::back_inserter(findings));
    for (const RiskyWords& words : riskyStretches(review.target, review.additionRisk))
        if (std::ranges::none_of(findings, [&words](const Finding& f) { return f.span.overlaps(words.span); }))
            findings.push_back({FindingKind::Addition, false, words.span,
                                "No source word accounts for this, and the model finds it unlikely here.", words.risk});
    for (const RiskyWords& words : riskyStretches(review.source, review.omissionRisk))
        findings.push_back(omissionFinding(review, words, examined.doubts));
    if (!hypothesis.finished)
        findings.push_back({FindingKind::Cut, false, review.target.words.back().span,
                            QString("The search reached its limit of %1 tokens before the translation ended.")
                                .arg(hypothesis.tokens.size()),
                            1});
    std::ranges::stable_sort(findings, std::greater(), &Finding::confidence);
}

} // namespace

QString nameOf(FindingKind kind) {
    return kKindNames.at(static_cast<std::size_t>(kind)).name;
}

QString titleOf(FindingKind kind) {
    return kKindNames.at(static_cast<std::size_t>(kind)).title;
}

double Review::risk() const {
    double highest = findings.empty() ? 0 : findings.front().confidence;
    for (int word = 0; word < omissionRisk.size() && findings.empty(); ++word)
        highest = std::max(highest, std::min(omissionRisk[word], kReportedRisk));
    return highest;
}

std::vector<Examined> examine(const Model& model, std::span<const Translated> translations, ReviewDepth depth,
                              const Progress& progress) {
    const bool thorough = depth == ReviewDepth::Thorough;
    const AttentionChoice intent = intentOf(model.info());
    std::vector<Examined> results;
    std::vector<Forced> variants;
    for (const auto& [sentence, hypothesis, given] : translations) {
        Review review{sentence->source, given != nullptr ? *given : model.join(hypothesis->tokens)};
        review.words = alignWords(alignPieces(*hypothesis, sentence->attention), review.source, review.target);
        std::vector<Doubt> doubts = findDoubts(review, depth);
        for (const Doubt& doubt : doubts)
            variants.push_back({treeWithout(model, review.source, doubt.first, doubt.end), hypothesis->tokens});
        if (thorough)
            variants.push_back({model.prepare(review.source, intent).tree, hypothesis->tokens});
        results.push_back({std::move(review), *hypothesis, std::move(doubts)});
    }
    const std::vector<Hypothesis> forced = force(std::move(variants), progress);
    auto next = forced.begin();
    for (Examined& examined : results) {
        for (Doubt& doubt : examined.doubts)
            weighDoubt(doubt, examined.hypothesis, *next++);
        if (thorough)
            examined.intended = alignWords(openings(alignPieces(*next++, intent), examined.review.target),
                                           examined.review.source, examined.review.target);
    }
    return results;
}

Review conclude(Examined examined) {
    addFindings(examined);
    return std::move(examined.review);
}

std::vector<Review> review(const Model& model, std::span<const Translated> translations, ReviewDepth depth,
                           const Progress& progress) {
    std::vector<Review> reviews;
    for (Examined& examined : examine(model, translations, depth, progress))
        reviews.push_back(conclude(std::move(examined)));
    return reviews;
}

} // namespace beamscope
