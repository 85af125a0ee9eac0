#pragma once

#include <QString>

namespace beamscope {

/// A language's shortest BCP 47 code, with a script only if it is not the usual one: "deu_Latn" is "de", "cmn_Hans" is
/// "zh", and "zh_TW" is "zh-Hant-TW". What has not the form of a code, such as "ROMANCE", stays as it is.
QString normalLanguageCode(const QString& code);

/// "German" for "de".
QString englishNameOf(const QString& code);

} // namespace beamscope
