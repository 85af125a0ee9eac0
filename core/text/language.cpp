#include "core/text/language.h"

#include "core/common/files.h"

#include <QFile>
#include <QHash>

#include <unicode/locid.h>
#include <unicode/uchar.h>
#include <unicode/uscript.h>

namespace beamscope {

QJsonObject languageData(const QString& code, const QString& name) {
    thread_local QHash<std::pair<QString, QString>, QJsonObject> known;
    if (const auto found = known.constFind({code, name}); found != known.cend())
        return *found;
    const QString path = QString(":/languages/%1/%2.json").arg(icu::Locale(qUtf8Printable(code)).getLanguage(), name);
    return known[{code, name}] = QFile::exists(path) ? readJson(path) : QJsonObject();
}

bool isFullWidth(char32_t point) {
    const int width = u_getIntPropertyValue(static_cast<UChar32>(point), UCHAR_EAST_ASIAN_WIDTH);
    return width == U_EA_FULLWIDTH || width == U_EA_WIDE;
}

bool isUnspaced(QChar character) {
    UErrorCode status = U_ZERO_ERROR;
    const UScriptCode script = uscript_getScript(character.unicode(), &status);
    if (script == USCRIPT_COMMON)
        return !character.isSymbol() && isFullWidth(character.unicode());
    return uscript_breaksBetweenLetters(script) != 0;
}

bool isWordPart(QChar character) {
    return (character.isLetterOrNumber() || character.isMark()) && !isUnspaced(character);
}

bool writesSpaces(const QString& code) {
    UErrorCode status = U_ZERO_ERROR;
    icu::Locale locale(qUtf8Printable(code));
    locale.addLikelySubtags(status);
    const auto script = static_cast<UScriptCode>(u_getPropertyValueEnum(UCHAR_SCRIPT, locale.getScript()));
    // Thai and its neighbours join their words but part their sentences. Full-width stops bring their own room.
    return uscript_breaksBetweenLetters(script) == 0 ||
           !isFullWidth(static_cast<char32_t>(uscript_getSampleUnicodeString(script).char32At(0)));
}

} // namespace beamscope
