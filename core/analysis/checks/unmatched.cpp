// Words and sentences without a counterpart: the two sides of one check.

#include "core/analysis/checks/list.h"
#include "core/analysis/checks/stretches.h"

#include <algorithm>

namespace beamscope {
namespace {

/// The weights that the risks came from, which know how often they are right.
const RiskModel& weightsOf(const Evidence& evidence, bool inSource) {
    static const std::array models{RiskModel("addition"),        RiskModel("omission"),
                                   RiskModel("reader-addition"), RiskModel("reader-omission"),
                                   RiskModel("joint-addition"),  RiskModel("joint-omission")};
    return models.at((!evidence.reader ? 0 : !evidence.model ? 2 : 4) + (inSource ? 1 : 0));
}

/// The findings of one side: whole sentences first, since they explain their words.
template <typename CauseOf>
Found findUnmatched(const Evidence& evidence, bool inSource, const CauseOf& causeOf) {
    if (!evidence.hasRisks())
        return std::nullopt;
    const Review& review = evidence.review;
    const FindingKind kind = inSource ? FindingKind::Omission : FindingKind::Addition;
    const QString& language = inSource ? evidence.languages.from : evidence.languages.to;
    const RiskModel& weights = weightsOf(evidence, inSource);
    const std::vector<RiskedWord> words = inSource ? lexicalSourceWords(review) : lexicalTargetWords(review);
    std::vector<Finding> findings;
    for (const RiskyStretch& sentence : riskySentences(inSource ? review.source : review.target, language, words))
        findings.push_back({kind,
                            inSource,
                            spanOver(sentence.words),
                            {inSource ? "lost-sentence" : "invented-sentence"},
                            std::max(kSureConfidence, weights.confidence(sentence.risk))});
    for (const RiskyStretch& stretch : riskyStretches(words))
        findings.push_back(
            {kind, inSource, spanOver(stretch.words), causeOf(stretch), weights.confidence(stretch.risk)});
    return findings;
}

Cause causeOfOmission(const Evidence& evidence, const RiskyStretch& stretch) {
    if (!evidence.model)
        return {"unmatched"};
    double coverage = 0;
    for (const RiskedWord& word : stretch.words)
        coverage += evidence.review.sourceWords[word.index].coverage / static_cast<double>(stretch.words.size());
    constexpr double wellCovered = 0.6;
    const auto overlaps = [span = spanOver(stretch.words)](Span other) { return span.overlaps(other); };
    const bool unwanted = std::ranges::any_of(evidence.model->unwanted, overlaps);
    if (evidence.reader && !unwanted && coverage > wellCovered)
        return {"unmatched"};
    return {QString(unwanted ? "unwanted" : "uncovered") + (stretch.words.size() > 1 ? "-words" : "-word"),
            {QString::number(coverage, 'f', 2)}};
}

} // namespace

Found findOmissions(const Evidence& evidence) {
    return findUnmatched(evidence, true,
                         [&](const RiskyStretch& stretch) { return causeOfOmission(evidence, stretch); });
}

Found findAdditions(const Evidence& evidence) {
    return findUnmatched(evidence, false,
                         [&](const RiskyStretch&) { return Cause{evidence.reader ? "unsupported" : "unaccounted"}; });
}

} // namespace beamscope
