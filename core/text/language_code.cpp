#include "core/text/language_code.h"

#include <QRegularExpression>

#include <unicode/locid.h>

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

QString englishNameOf(const QString& code) {
    icu::UnicodeString name;
    icu::Locale(qPrintable(code)).getDisplayLanguage(icu::Locale::getEnglish(), name);
    return QString::fromUtf16(name.getBuffer(), name.length());
}

} // namespace beamscope
