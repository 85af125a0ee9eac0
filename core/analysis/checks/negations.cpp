#include "core/text/negations.h"
#include "core/analysis/checks/list.h"

#include <algorithm>

namespace beamscope {
namespace {

/// The plain negation of one side that is likeliest to have no counterpart.
std::optional<Finding> loneNegation(const Evidence& evidence, bool inSource, std::span<const Negation> own,
                                    std::span<const Negation> other) {
    const auto plain = [](std::span<const Negation> all) {
        return std::ranges::count(all, Negation::Kind::Plain, &Negation::kind);
    };
    if (plain(own) <= plain(other))
        return std::nullopt;
    Finding finding{
        FindingKind::Negation, inSource, own.front().span, {inSource ? "lost-negation" : "gained-negation"}, 0.7};
    if (!evidence.reader) // only the reader can tell whether a hint on the other side stands for this one
        return other.empty() ? std::optional(finding) : std::nullopt;

    static const RiskModel weights("reader-negation");
    const Review& review = evidence.review;
    const std::vector<Features>& words = inSource ? evidence.reader->sourceWords : evidence.reader->targetWords;
    double highest = 0;
    for (std::size_t i = 0; i < words.size(); ++i) {
        const Span word = inSource ? review.sourceWords[i].span : review.targetWords[i].span;
        const auto negates = [word](const Negation& negation) { return negation.span.overlaps(word); };
        const double risk = std::ranges::any_of(own.first(plain(own)), negates) ? weights(words[i]) : 0;
        if (risk > highest) {
            highest = risk;
            finding.span = word;
        }
    }
    finding.confidence = weights.confidence(highest);
    return highest >= kReportedRisk ? std::optional(finding) : std::nullopt;
}

} // namespace

Found findChangedNegations(const Evidence& evidence) {
    const auto& [from, to] = evidence.languages;
    if (!knowsNegations(from) || !knowsNegations(to))
        return std::nullopt;
    const std::vector<Negation> source = findNegations(evidence.review.source, from);
    const std::vector<Negation> target = findNegations(evidence.review.target, to);
    std::vector<Finding> findings;
    for (const auto& finding :
         {loneNegation(evidence, true, source, target), loneNegation(evidence, false, target, source)})
        if (finding)
            findings.push_back(*finding);
    return findings;
}

} // namespace beamscope
