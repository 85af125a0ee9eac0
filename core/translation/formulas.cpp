#include "core/translation/formulas.h"

#include "core/text/language.h"

#include <QRegularExpression>

namespace beamscope {

std::optional<QString> formulaFor(const QString& text, const QString& from, const QString& to) {
    static const QRegularExpression phrase(R"(^([\p{L} /]{4,30}+)([,.!:]?)$)");
    const QRegularExpressionMatch match = phrase.match(text);
    const QJsonObject formulas = match.hasMatch() ? languageData(from, "formulas") : QJsonObject();
    for (auto use = formulas.begin(); use != formulas.end(); ++use)
        if (use->toVariant().toStringList().contains(match.captured(1), Qt::CaseInsensitive))
            if (const QString own = languageData(to, "formulas").value(use.key())[0].toString(); !own.isEmpty())
                return own + match.captured(2);
    return std::nullopt;
}

} // namespace beamscope
