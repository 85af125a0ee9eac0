#include "core/analysis/checks/list.h"

#include <algorithm>

namespace beamscope {
namespace {

struct Check {
    Found (*find)(const Evidence&);
    std::vector<FindingKind> rulesOut; ///< the kinds that count as checked once it has run
    bool yields = false;               ///< what an earlier check has explained is not reported again
};

/// The more exact a check's explanation, the earlier it stands.
const std::vector<Check>& allChecks() {
    using enum FindingKind;
    static const std::vector<Check> checks{
        {findCutOff, {}},
        {findCopies, {Copy}},
        {findWrongLanguage, {Language}, true},
        {findRepeats, {Repetition, Loop}},
        {findWrongLength, {}, true},
        {findUnrelated, {Unrelated}, true},
        {findChangedCodes, {Code}},
        {findChangedQuantities, {Number}},
        {findMissedTerms, {Term}},
        {findChangedNegations, {Negation}, true},
        {findChangedNames, {Name}, true},
        {findOmissions, {Omission}, true},
        {findAdditions, {Addition}, true},
        {findChangedMeaning, {Meaning}, true},
    };
    return checks;
}

bool explains(const Finding& earlier, const Finding& later) {
    static const QStringList ofTheWhole{"empty", "copied-whole", "wrong-language", "unrelated"};
    const int shared = std::min(earlier.span.end, later.span.end) - std::max(earlier.span.start, later.span.start);
    return ofTheWhole.contains(earlier.cause.code) ||
           (earlier.inSource == later.inSource && 2 * shared >= later.span.length());
}

} // namespace

Review conclude(Evidence evidence) {
    Review& review = evidence.review;
    for (const Check& check : allChecks()) {
        const Found found = check.find(evidence);
        if (!found)
            continue;
        for (const FindingKind kind : check.rulesOut)
            review.checked.add(kind);
        for (const Finding& finding : *found) {
            const auto explainsIt = [&finding](const Finding& earlier) { return explains(earlier, finding); };
            if (!check.yields || std::ranges::none_of(review.findings, explainsIt))
                review.add(finding);
        }
    }
    return std::move(review);
}

} // namespace beamscope
