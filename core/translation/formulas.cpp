#include "core/translation/formulas.h"

#include "core/text/language.h"

#include <QRegularExpression>

namespace beamscope {
namespace {

/// Matches any of the phrases as a whole text, and captures the mark after it. Each list is compiled once.
QRegularExpression patternOfPhrases(const QStringList& phrases) {
    thread_local QHash<QStringList, QRegularExpression> known;
    if (!known.contains(phrases)) {
        const QString any = phrases.join('|').replace(" *", R"(\.?(?-i: \p{Lu}[\p{L}'’-]+){1,3})");
        known.insert(phrases, QRegularExpression("(?i)^(?:" + any + ")([,.!:]?)$"));
    }
    return known.value(phrases);
}

} // namespace

std::optional<Formula> formulaFor(const QString& text, const QString& from, const QString& to) {
    constexpr int longest = 60;
    const QJsonObject formulas = text.size() <= longest ? languageData(from, "formulas") : QJsonObject();
    for (auto use = formulas.begin(); use != formulas.end(); ++use) {
        const QRegularExpressionMatch match = patternOfPhrases(use->toVariant().toStringList()).match(text);
        const QString own = match.hasMatch() ? languageData(to, "formulas").value(use.key())[0].toString() : QString();
        if (!own.isEmpty())
            return own.endsWith(" *") ? Formula{own.chopped(2), true} : Formula{own + match.captured(1)};
    }
    return std::nullopt;
}

} // namespace beamscope
