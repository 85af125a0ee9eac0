#pragma once

#include <QJsonObject>

namespace beamscope {

/// What ICU does not know of a language, from resources/languages/CODE/NAME.json; empty if there is no such file.
/// A region or script in the code is ignored.
QJsonObject languageData(const QString& code, const QString& name);

/// Whether a terminal gives the character two columns.
bool isFullWidth(char32_t point);

/// Whether the character is of a script that is written without spaces, or is the full-width punctuation of one.
bool isUnspaced(QChar character);

/// Whether the character is a letter, digit or mark of a script that parts its words by spaces.
bool isWordPart(QChar character);

/// Whether a language puts a space between its sentences.
bool writesSpaces(const QString& code);

} // namespace beamscope
