#include "core/analysis/review.h"

#include <algorithm>

namespace beamscope {
namespace {

const QStringList kKindNames{"omission", "addition", "repetition", "loop", "copy", "number", "cut"};

} // namespace

QString nameOf(FindingKind kind) {
    return kKindNames.at(static_cast<qsizetype>(kind));
}

std::optional<FindingKind> findingKindNamed(const QString& name) {
    const qsizetype index = kKindNames.indexOf(name);
    return index < 0 ? std::nullopt : std::optional(static_cast<FindingKind>(index));
}

double Review::risk() const {
    if (!findings.empty())
        return findings.front().confidence;
    double highest = 0;
    for (const SourceWord& word : sourceWords)
        highest = std::max<double>(highest, word.omissionRisk);
    return std::min(highest, kReportedRisk);
}

void Review::include(const Review& part, int sourceStart, int targetStart) {
    for (SourceWord word : part.sourceWords) {
        word.span = word.span.moved(sourceStart);
        word.target = word.target.moved(targetStart);
        sourceWords.push_back(word);
    }
    for (TargetWord word : part.targetWords) {
        word.span = word.span.moved(targetStart);
        word.source = word.source.moved(sourceStart);
        targetWords.push_back(word);
    }
    for (const Finding& finding : part.findings)
        findings.emplace_back(finding).span = finding.span.moved(finding.inSource ? sourceStart : targetStart);
    std::ranges::stable_sort(findings, std::greater(), &Finding::confidence);
}

} // namespace beamscope
