#include "core/analysis/checks/list.h"
#include "core/terms/glossary.h"

namespace beamscope {

Found findMissedTerms(const Evidence& evidence) {
    if (evidence.glossary == nullptr)
        return std::nullopt;
    // Not a sure one: the word may be used in another sense, or have a form that the glossary does not foresee.
    constexpr double confidence = 0.8;
    std::vector<Finding> findings;
    for (const TermUse& use : evidence.glossary->missedIn(evidence.review.source, evidence.review.target))
        findings.push_back(
            {FindingKind::Term, true, use.span,
             use.targets.isEmpty() ? Cause{"kept-term"} : Cause{"missed-term", {use.targets.join(" / ")}}, confidence});
    return findings;
}

} // namespace beamscope
