#include "core/analysis/review.h"

#include <algorithm>
#include <array>

namespace beamscope {
namespace {

struct KindTraits {
    const char* name;
    Severity severity;
};

constexpr std::array<KindTraits, kFindingKinds> kKindTraits{{{"omission", Severity::Major},
                                                             {"addition", Severity::Major},
                                                             {"repetition", Severity::Minor},
                                                             {"loop", Severity::Critical},
                                                             {"copy", Severity::Major},
                                                             {"number", Severity::Critical},
                                                             {"cut", Severity::Critical},
                                                             {"code", Severity::Critical},
                                                             {"unrelated", Severity::Critical},
                                                             {"negation", Severity::Critical},
                                                             {"name", Severity::Major},
                                                             {"meaning", Severity::Major},
                                                             {"language", Severity::Critical},
                                                             {"slip", Severity::Critical},
                                                             {"term", Severity::Major}}};

} // namespace

QString nameOf(FindingKind kind) {
    return kKindTraits.at(static_cast<std::size_t>(kind)).name;
}

std::optional<FindingKind> findingKindNamed(const QString& name) {
    for (int kind = 0; kind < kFindingKinds; ++kind)
        if (name == kKindTraits.at(kind).name)
            return static_cast<FindingKind>(kind);
    return std::nullopt;
}

std::vector<FindingKind> KindSet::kinds() const {
    std::vector<FindingKind> kinds;
    for (int kind = 0; kind < kFindingKinds; ++kind)
        if (bits_[kind])
            kinds.push_back(static_cast<FindingKind>(kind));
    return kinds;
}

Severity severityOf(const Finding& finding) {
    static const QStringList wholeSentences{"empty", "lost-sentence", "invented-sentence", "copied-whole"};
    return wholeSentences.contains(finding.cause.code)
               ? Severity::Critical
               : kKindTraits.at(static_cast<std::size_t>(finding.kind)).severity;
}

double Finding::weight() const {
    constexpr std::array factors{0.3, 0.5, 1.0};
    return factors.at(static_cast<std::size_t>(severityOf(*this))) * confidence;
}

double Review::risk() const {
    if (!findings.empty())
        return kReportedRisk + (1 - kReportedRisk) * findings.front().weight();
    double highest = 0;
    for (const SourceWord& word : sourceWords)
        highest = std::max<double>(highest, word.omissionRisk);
    for (const TargetWord& word : targetWords)
        highest = std::max<double>(highest, word.additionRisk);
    return std::min(highest, kReportedRisk);
}

double Review::cost() const {
    double sum = 0;
    for (const Finding& finding : findings)
        sum += finding.weight();
    return sum;
}

void Review::add(Finding finding) {
    const auto place = std::ranges::upper_bound(findings, finding.weight(), std::greater(), &Finding::weight);
    findings.insert(place, std::move(finding));
}

void Review::mapSpans(const std::function<Span(Span)>& inSource, const std::function<Span(Span)>& inTarget) {
    for (SourceWord& word : sourceWords) {
        word.span = inSource(word.span);
        word.target = inTarget(word.target);
    }
    for (TargetWord& word : targetWords) {
        word.span = inTarget(word.span);
        word.source = inSource(word.source);
    }
    for (Finding& finding : findings)
        finding.span = finding.inSource ? inSource(finding.span) : inTarget(finding.span);
}

void Review::include(Review part, int sourceStart, int targetStart) {
    // A part that nothing looked at, such as a line of code, has no say in what was checked.
    if (checked.empty())
        checked = part.checked;
    else if (!part.checked.empty())
        checked.keepOnly(part.checked);
    doubt = std::max(doubt, part.doubt);
    part.mapSpans([sourceStart](Span span) { return span.moved(sourceStart); },
                  [targetStart](Span span) { return span.moved(targetStart); });
    sourceWords.insert(sourceWords.end(), part.sourceWords.begin(), part.sourceWords.end());
    targetWords.insert(targetWords.end(), part.targetWords.begin(), part.targetWords.end());
    for (Finding& finding : part.findings)
        add(std::move(finding));
}

} // namespace beamscope
