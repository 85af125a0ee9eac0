#include "core/analysis/checks/list.h"
#include "core/analysis/checks/stretches.h"
#include "core/text/language_detection.h"
#include "core/text/words.h"

#include <QSet>

#include <algorithm>

namespace beamscope {
namespace {

/// How many ordinary words the translation keeps, if it keeps nearly all and is more than a row of names.
int copiedThroughout(const Review& review, std::span<const RiskedWord> source, std::span<const RiskedWord> target) {
    QSet<QString> written;
    for (const RiskedWord& word : target)
        written << word.span.of(review.target);
    QSet<QString> ordinary;
    int names = 0;
    for (const RiskedWord& word : source) {
        if (isOrdinary(review.source, word.span))
            ordinary << word.span.of(review.source);
        else if (review.source[word.span.start].isUpper() && review.source[word.span.end - 1].isLetter())
            ++names;
    }
    const auto copied = static_cast<int>((ordinary & written).size());
    const bool nearlyAll = 4 * copied >= 3 * ordinary.size() && copied >= std::clamp(names, 1, 4);
    return nearlyAll && written.size() > 1 ? copied : 0;
}

std::vector<Finding> copiedStretches(const Review& review, std::span<const RiskedWord> source,
                                     std::span<const RiskedWord> target) {
    constexpr int leastOrdinary = 4;
    const auto same = [&review](const RiskedWord& a, const RiskedWord& b) {
        return QStringView(review.source).sliced(a.span.start, a.span.length()) ==
               QStringView(review.target).sliced(b.span.start, b.span.length());
    };
    std::vector<Finding> findings;
    for (std::size_t j = 0; j < target.size(); ++j) {
        for (std::size_t i = 0; i < source.size(); ++i) {
            const auto end = std::ranges::mismatch(source.subspan(i), target.subspan(j), same).in1;
            const std::span run(source.begin() + static_cast<int>(i), end);
            const auto ordinary = std::ranges::count_if(
                run, [&](const RiskedWord& word) { return isOrdinary(review.source, word.span); });
            if (ordinary < leastOrdinary)
                continue;
            findings.push_back({FindingKind::Copy,
                                false,
                                spanOver(target.subspan(j, run.size())),
                                {"copied"},
                                ordinary >= 6 ? kSureConfidence : 0.6});
            j += run.size() - 1;
            break;
        }
    }
    return findings;
}

} // namespace

Found findCopies(const Evidence& evidence) {
    const Review& review = evidence.review;
    const std::vector<RiskedWord> source = lexicalSourceWords(review);
    const std::vector<RiskedWord> target = lexicalTargetWords(review);
    std::vector<Finding> findings;
    if (const int copied = copiedThroughout(review, source, target); copied > 0)
        findings = {{FindingKind::Copy, false, spanOver(target), {"copied-whole"}, copied >= 3 ? 0.98 : 0.7}};
    else
        findings = copiedStretches(review, source, target);
    // What was in the wanted language to begin with is right as it is.
    std::erase_if(findings, [&languages = evidence.languages, &review](const Finding& finding) {
        return !languages.to.isEmpty() && isInLanguage(review.textOf(finding), languages.to, languages.from);
    });
    return findings;
}

} // namespace beamscope
