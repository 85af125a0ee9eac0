#include "core/text/quantities.h"
#include "core/analysis/checks/list.h"
#include "core/text/language_detection.h"

#include <algorithm>

namespace beamscope {
namespace {

Finding findingOf(const QuantityMismatch& mismatch, const Review& review) {
    const QString before = mismatch.source ? mismatch.source->span.of(review.source) : QString();
    const QString after = mismatch.target ? mismatch.target->span.of(review.target) : QString();
    if (!mismatch.target)
        return {FindingKind::Number, true, mismatch.source->span, {"lost-quantity", {before}}, 0.8};
    if (!mismatch.source)
        return {FindingKind::Number, false, mismatch.target->span, {"invented-quantity", {after}}, 0.7};
    const bool misread = mismatch.aspect == QuantityMismatch::Aspect::Format;
    return {FindingKind::Number,
            false,
            mismatch.target->span,
            {misread ? "misread-number" : "changed", {before, after}},
            0.95};
}

} // namespace

Found findChangedQuantities(const Evidence& evidence) {
    const Review& review = evidence.review;
    const auto& [from, to] = evidence.languages;
    if (from.isEmpty() || to.isEmpty())
        return std::nullopt;
    std::vector<Finding> findings;
    if (review.source == review.target && isInLanguage(review.source, to, from))
        return findings; // it was in the wanted language already, and cannot be read by the source's rules
    for (const QuantityMismatch& mismatch :
         compareQuantities(findQuantities(review.source, from), findQuantities(review.target, to))) {
        const std::optional<Quantity>& was = mismatch.source;
        if (!mismatch.certain && evidence.author == Author::Model &&
            mismatch.aspect == QuantityMismatch::Aspect::Unit && was && was->unit.any())
            findings.push_back(
                {FindingKind::Number, true, was->span, {"lost-quantity", {was->span.of(review.source)}}, 0.5});
        if (!mismatch.certain)
            continue;
        const Finding finding = findingOf(mismatch, review);
        const auto sameCode = [&finding](const Finding& other) {
            return other.kind == FindingKind::Code && other.inSource == finding.inSource &&
                   other.span.overlaps(finding.span);
        };
        if (std::ranges::none_of(review.findings, sameCode))
            findings.push_back(finding);
    }
    return findings;
}

} // namespace beamscope
