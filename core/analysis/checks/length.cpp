#include "core/analysis/checks/list.h"
#include "core/analysis/checks/stretches.h"
#include "core/analysis/word_traits.h"

namespace beamscope {

Found findWrongLength(const Evidence& evidence) {
    const Review& review = evidence.review;
    const std::vector<RiskedWord> source = lexicalSourceWords(review);
    const std::vector<RiskedWord> target = lexicalTargetWords(review);
    if (target.empty() && !source.empty())
        return {{{FindingKind::Omission, true, spanOver(source), {"empty"}, 1}}};
    if (source.empty() && !target.empty())
        return {{{FindingKind::Addition, false, spanOver(target), {"invented-sentence"}, kSureConfidence}}};

    // A word or two, with no sentence around them, is what most often sets a model talking.
    const bool far = target.size() > 2 * source.size() + 5;
    const bool chatty = source.size() <= 2 && target.size() > 2 * source.size();
    if ((far || chatty) && sizeInLetters(review.target) > 2.5 * sizeInLetters(review.source))
        return {{{FindingKind::Addition,
                  false,
                  spanOver(target),
                  {"runs-on", {QString::number(target.size()), QString::number(source.size())}},
                  far ? kSureConfidence : 0.6}}};
    return std::vector<Finding>();
}

Found findCutOff(const Evidence& evidence) {
    if (!evidence.model || evidence.model->cutAfter == 0)
        return std::nullopt;
    const std::vector<TargetWord>& words = evidence.review.targetWords;
    return {{{FindingKind::Cut,
              false,
              words.empty() ? Span() : words.back().span,
              {"length-limit", {QString::number(evidence.model->cutAfter)}},
              1}}};
}

} // namespace beamscope
