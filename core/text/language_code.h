#pragma once

#include <QString>

namespace beamscope {

/// A language's shortest BCP 47 code, with a script only if it is not the usual one: "deu_Latn" is "de", "cmn_Hans" is
/// "zh", and "zh_TW" is "zh-Hant-TW". What has not the form of a code, such as "ROMANCE", stays as it is.
QString normalLanguageCode(const QString& code);

/// "pt" for "pt_BR", "PT-br" and "por".
QString primaryLanguage(const QString& tag);
bool isSameLanguage(const QString& a, const QString& b);

/// "allemand" for "de" in "fr".
QString nameOfLanguage(const QString& code, const QString& in);

/// "German" for "de".
QString englishNameOf(const QString& code);

} // namespace beamscope
