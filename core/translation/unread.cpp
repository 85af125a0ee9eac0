#include "core/translation/unread.h"

#include "core/text/sentences.h"
#include "core/text/words.h"
#include "core/translation/guard.h"

#include <QRegularExpression>

#include <algorithm>

namespace beamscope {
namespace {

// A word that was translated has a coverage of about a half or more, and one that was ignored has a tenth.
constexpr double kReadCoverage = 0.3;
constexpr double kIgnoredCoverage = 0.1;
/// Words weigh by their letters up to this many, since short ones are often left out for good reason.
constexpr int kHeaviestWord = 6;
constexpr double kUnreadClauseShare = 0.6;

double unreadShareOf(Span stretch, const ModelReview& review) {
    double all = 0;
    double unread = 0;
    for (int s = 0; s < review.words.sources; ++s) {
        const Span word = review.source.words[s].span;
        if (!stretch.contains(word.start) || !hasLetterOrDigit(word.of(review.source.text)))
            continue;
        const double lack = (kReadCoverage - review.words.coverage(s)) / (kReadCoverage - kIgnoredCoverage);
        all += std::min(kHeaviestWord, word.length());
        unread += std::min(kHeaviestWord, word.length()) * std::clamp(lack, 0.0, 1.0);
    }
    return all > 0 ? unread / all : 0;
}

} // namespace

double unreadShare(const Masked& masked, const ModelReview& review) {
    if (blemishOf(masked, review.target.text) == Defect::Copy)
        return kCopyShare;
    return unreadShareOf({static_cast<int>(masked.leadIn.size()), static_cast<int>(masked.text().size())}, review);
}

std::vector<Span> partsAroundUnreadClause(const Masked& masked, const ModelReview& review) {
    const auto start = static_cast<int>(masked.leadIn.size());
    const auto end = static_cast<int>(masked.text().size());
    // T5 takes some labels for an order, such as "summarize:", and leaves them out without a trace in its attention.
    static const QRegularExpression label(R"(\G\p{L}[\p{L} ]{1,40}: (?=\S))");
    static const QRegularExpression colon("[:：]");
    if (const QRegularExpressionMatch found = label.match(masked.text(), start);
        found.hasMatch() && !review.target.text.mid(masked.leadInLength(review.target.text)).contains(colon))
        return {{start, static_cast<int>(found.capturedEnd())}, {static_cast<int>(found.capturedEnd()), end}};
    for (const Span found : findClauses(masked.text().mid(start)))
        if (const Span clause = found.moved(start); unreadShareOf(clause, review) >= kUnreadClauseShare)
            return {{start, clause.start}, clause, {clause.end, end}};
    return {};
}

} // namespace beamscope
