#include "core/analysis/checks/list.h"

#include "core/common/registry.h"

#include <algorithm>

namespace beamscope {
namespace {

bool explains(const Finding& earlier, const Finding& later) {
    static const QStringList ofTheWhole{"empty", "copied-whole", "wrong-language", "unrelated"};
    const int shared = std::min(earlier.span.end, later.span.end) - std::max(earlier.span.start, later.span.start);
    return ofTheWhole.contains(earlier.cause.code) ||
           (earlier.inSource == later.inSource && 2 * shared >= later.span.length());
}

} // namespace

struct ListedCheck {
    Check* find;
    std::vector<FindingKind> rulesOut; ///< the kinds that count as checked once it has run
    bool yields = false;               ///< what an earlier check has explained is not reported again
};

/// The more exact a check's explanation, the earlier it stands.
static const std::vector<ListedCheck>& allChecks() {
    using enum FindingKind;
    static const std::vector<ListedCheck> checks{
        {BEAMSCOPE_EXTERN(Check, findCutOff), {}},
        {BEAMSCOPE_EXTERN(Check, findCopies), {Copy}},
        {BEAMSCOPE_EXTERN(Check, findWrongLanguage), {Language}, true},
        {BEAMSCOPE_EXTERN(Check, findRepeats), {Repetition, Loop}},
        {BEAMSCOPE_EXTERN(Check, findWrongLength), {}, true},
        {BEAMSCOPE_EXTERN(Check, findUnrelated), {Unrelated}, true},
        {BEAMSCOPE_EXTERN(Check, findChangedCodes), {Code}},
        {BEAMSCOPE_EXTERN(Check, findChangedQuantities), {Number}},
        {BEAMSCOPE_EXTERN(Check, findMissedTerms), {Term}},
        {BEAMSCOPE_EXTERN(Check, findChangedNegations), {Negation}, true},
        {BEAMSCOPE_EXTERN(Check, findChangedNames), {Name}, true},
        {BEAMSCOPE_EXTERN(Check, findOmissions), {Omission}, true},
        {BEAMSCOPE_EXTERN(Check, findAdditions), {Addition}, true},
        {BEAMSCOPE_EXTERN(Check, findChangedMeaning), {Meaning}, true},
    };
    return checks;
}

Review conclude(Evidence evidence) {
    Review& review = evidence.review;
    for (const ListedCheck& check : allChecks()) {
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
