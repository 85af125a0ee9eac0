// What the second reader finds said otherwise: the whole, a name, or a few words.

#include "core/analysis/checks/list.h"
#include "core/analysis/checks/stretches.h"

namespace beamscope {

Found findUnrelated(const Evidence& evidence) {
    if (!evidence.reader)
        return std::nullopt;
    static const RiskModel weights("reader-unrelated");
    const double risk = weights(evidence.reader->whole);
    const Span span = spanOver(lexicalTargetWords(evidence.review));
    if (risk < kReportedRisk || span.length() == 0)
        return std::vector<Finding>();
    return {{{FindingKind::Unrelated,
              false,
              span,
              {"unrelated", {QString::number(evidence.reader->similarity, 'f', 2)}},
              weights.confidence(risk)}}};
}

Found findChangedNames(const Evidence& evidence) {
    if (!evidence.reader)
        return std::nullopt;
    static const RiskModel weights("reader-name");
    std::vector<RiskedWord> words = lexicalTargetWords(evidence.review);
    for (RiskedWord& word : words) {
        const QString text = word.span.of(evidence.review.target);
        word.risk = text == text.toLower() ? 0 : weights(evidence.reader->targetWords[word.index]);
    }
    std::vector<Finding> findings;
    for (const RiskyStretch& name : riskyStretches(words))
        findings.push_back(
            {FindingKind::Name, false, spanOver(name.words), {"unknown-name"}, weights.confidence(name.risk)});
    return findings;
}

Found findChangedMeaning(const Evidence& evidence) {
    if (!evidence.reader)
        return std::nullopt;
    static const RiskModel weights("reader-meaning");
    const Review& review = evidence.review;
    std::vector<RiskedWord> words = lexicalTargetWords(review);
    for (RiskedWord& word : words)
        word.risk = evidence.reader->meaningRisks[word.index];
    std::vector<Finding> findings;
    for (const RiskyStretch& stretch : riskyStretches(words))
        findings.push_back({FindingKind::Meaning,
                            false,
                            spanOver(stretch.words),
                            {"other-meaning"},
                            weights.confidence(stretch.risk)});
    return findings;
}

} // namespace beamscope
