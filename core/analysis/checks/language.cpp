#include "core/analysis/checks/list.h"
#include "core/analysis/checks/stretches.h"
#include "core/text/language_detection.h"

namespace beamscope {

Found findWrongLanguage(const Evidence& evidence) {
    const Review& review = evidence.review;
    if (evidence.languages.to.isEmpty())
        return std::nullopt;
    const std::optional<QString> other = otherLanguage(review.target, evidence.languages.to);
    if (!other)
        return std::vector<Finding>();
    return {{{FindingKind::Language,
              false,
              spanOver(lexicalTargetWords(review)),
              {"wrong-language", {*other, evidence.languages.to}},
              0.95}}};
}

} // namespace beamscope
