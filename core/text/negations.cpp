#include "core/text/negations.h"

#include "core/text/language.h"
#include "core/text/matching.h"

#include <QHash>
#include <QJsonArray>
#include <QRegularExpression>

#include <algorithm>
#include <optional>

namespace beamscope {
namespace {

struct NegationPatterns {
    QRegularExpression plain;
    QRegularExpression hint;
};

QRegularExpression anyOf(const QJsonValue& list, bool wholeWords) {
    const QString choices = list.toVariant().toStringList().join('|');
    return QRegularExpression(wholeWords ? R"((?<![\w\p{M}])(?:)" + choices + R"()(?![\w\p{M}]))" : choices,
                              QRegularExpression::CaseInsensitiveOption |
                                  QRegularExpression::UseUnicodePropertiesOption);
}

std::optional<NegationPatterns> negationPatterns(const QString& language) {
    thread_local QHash<QString, std::optional<NegationPatterns>> known;
    if (!known.contains(language)) {
        const QJsonObject data = languageData(language, "negation");
        const bool wholeWords = data["whole_words"].toBool(true);
        known[language] = std::nullopt;
        if (!data.isEmpty())
            known[language] = {anyOf(data["negations"], wholeWords), anyOf(data["hints"], wholeWords)};
    }
    return known[language];
}

} // namespace

bool knowsNegations(const QString& language) {
    return negationPatterns(language).has_value();
}

std::vector<Negation> findNegations(const QString& text, const QString& language) {
    std::vector<Negation> found;
    const auto addAll = [&](const QRegularExpression& pattern, Negation::Kind kind) {
        for (const QRegularExpressionMatch& match : pattern.globalMatch(text)) {
            const Span span = spanOf(match);
            if (std::ranges::none_of(found, [span](const Negation& other) { return other.span.overlaps(span); }))
                found.push_back({span, kind});
        }
    };
    if (const std::optional<NegationPatterns> patterns = negationPatterns(language)) {
        addAll(patterns->plain, Negation::Kind::Plain);
        addAll(patterns->hint, Negation::Kind::Hint);
    }
    return found;
}

} // namespace beamscope
