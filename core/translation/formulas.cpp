#include "core/translation/formulas.h"

#include "core/text/language.h"

#include <QRegularExpression>

namespace beamscope {

std::optional<Formula> formulaFor(const QString& text, const QString& from, const QString& to) {
    constexpr int longest = 60;
    const QJsonObject formulas = text.size() <= longest ? languageData(from, "formulas") : QJsonObject();
    for (auto use = formulas.begin(); use != formulas.end(); ++use) {
        QString phrases = use->toVariant().toStringList().join('|');
        phrases.replace(" *", R"(\.?(?-i: \p{Lu}[\p{L}'’-]+){1,3})");
        const auto match = QRegularExpression("(?i)^(?:" + phrases + ")([,.!:]?)$").match(text);
        const QString own = match.hasMatch() ? languageData(to, "formulas").value(use.key())[0].toString() : QString();
        if (!own.isEmpty())
            return own.endsWith(" *") ? Formula{own.chopped(2), true} : Formula{own + match.captured(1)};
    }
    return std::nullopt;
}

} // namespace beamscope
