#include "core/analysis/checks/list.h"
#include "core/text/matching.h"

namespace beamscope {
namespace {

/// The codes of a text, such as B12 or x7, that the other text lacks.
std::vector<Span> codesMissingFrom(const QString& other, const QString& text) {
    static const QRegularExpression code(R"(\b(?:[A-Z]+\d|[a-z]\d|\d+[A-Z](?![a-z]))[A-Za-z0-9]*+)");
    static const QRegularExpression joints(R"([-‐‑./\s])"); // "G20" and "G-20" are one code
    std::vector<Span> missing;
    for (const QRegularExpressionMatch& match : code.globalMatch(text))
        if (!other.contains(match.captured()) && !other.normalized(QString::NormalizationForm_KC)
                                                      .remove(joints)
                                                      .contains(match.captured(), Qt::CaseInsensitive))
            missing.push_back(spanOf(match));
    return missing;
}

} // namespace

Found findChangedCodes(const Evidence& evidence) {
    const Review& review = evidence.review;
    const std::vector<Span> lost = codesMissingFrom(review.target, review.source);
    const std::vector<Span> made = lost.empty() ? std::vector<Span>() : codesMissingFrom(review.source, review.target);
    std::vector<Finding> findings;
    for (std::size_t i = 0; i < lost.size(); ++i) {
        const QString code = lost[i].of(review.source);
        if (i < made.size())
            findings.push_back(
                {FindingKind::Code, false, made[i], {"changed", {code, made[i].of(review.target)}}, 0.95});
        else // it may be spelt out, as "Q3" is
            findings.push_back({FindingKind::Code, true, lost[i], {"lost-code", {code}}, 0.6});
    }
    return findings;
}

} // namespace beamscope
