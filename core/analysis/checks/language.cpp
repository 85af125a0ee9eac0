#include "core/analysis/checks/list.h"
#include "core/analysis/checks/stretches.h"
#include "core/text/language_detection.h"
#include "core/text/words.h"

#include <QLocale>

#include <algorithm>

namespace beamscope {

Found findWrongLanguage(const Evidence& evidence) {
    const Review& review = evidence.review;
    if (evidence.languages.to.isEmpty())
        return std::nullopt;
    const std::optional<QString> other = otherLanguage(review.target, evidence.languages.to);
    const std::vector<RiskedWord> words = lexicalTargetWords(review);
    const auto ordinary = [&review](const RiskedWord& word) { return isOrdinary(review.target, word.span); };
    if (!other || std::ranges::count_if(words, ordinary) < 2)
        return std::vector<Finding>();
    // A short line passes for a neighbouring language too easily, unless its script or its source bears that out.
    constexpr std::size_t enoughWords = 8;
    const bool sameScript = QLocale(*other).script() == QLocale(evidence.languages.to).script();
    if (words.size() < enoughWords && sameScript && *other != evidence.languages.from)
        return std::vector<Finding>();
    return {
        {{FindingKind::Language, false, spanOver(words), {"wrong-language", {*other, evidence.languages.to}}, 0.95}}};
}

} // namespace beamscope
