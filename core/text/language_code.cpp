#include "core/text/language_code.h"

#include <QRegularExpression>

#include <unicode/locid.h>

#include <algorithm>

namespace beamscope {
namespace {

QString likelyScript(icu::Locale locale) {
    UErrorCode status = U_ZERO_ERROR;
    locale.addLikelySubtags(status);
    return locale.getScript();
}

} // namespace

QString normalLanguageCode(const QString& code) {
    static const QRegularExpression form(R"(\A[a-z]{2,3}([-_][A-Za-z]{4})?([-_][A-Za-z]{2})?\z)");
    if (!form.match(code).hasMatch())
        return code;
    const icu::Locale locale = icu::Locale::createCanonical(qPrintable(code));
    // Models that say Norwegian write Bokmål.
    QStringList parts{QString(locale.getLanguage()) == "no" ? "nb" : locale.getLanguage()};
    if (const QString script = likelyScript(locale); script != likelyScript(icu::Locale(locale.getLanguage())))
        parts << script;
    if (*locale.getCountry() != 0)
        parts << locale.getCountry();
    return parts.join('-');
}

QString primaryLanguage(const QString& tag) {
    const QString code =
        tag.left(std::ranges::find_if(tag, [](QChar character) { return !character.isLetter(); }) - tag.begin())
            .toLower();
    return code.size() == 3 ? normalLanguageCode(code).section('-', 0, 0) : code;
}

bool isSameLanguage(const QString& a, const QString& b) {
    return primaryLanguage(a) == primaryLanguage(b);
}

QString nameOfLanguage(const QString& code, const QString& in) {
    icu::UnicodeString name;
    icu::Locale(qPrintable(code)).getDisplayLanguage(icu::Locale(qPrintable(in)), name);
    return QString::fromUtf16(name.getBuffer(), name.length());
}

QString englishNameOf(const QString& code) {
    return nameOfLanguage(code, "en");
}

} // namespace beamscope
