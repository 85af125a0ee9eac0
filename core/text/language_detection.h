#pragma once

#include <QString>

#include <optional>

namespace beamscope {

/// The code of the language that most of a text is in, such as "de". Nothing if the text is too short or too mixed to
/// tell. Only the beginning of a long text is read.
std::optional<QString> detectLanguage(const QString& text);

/// Whether a sentence that was expected to be in the language `expected` is clearly in `language` instead.
bool isInLanguage(const QString& sentence, const QString& language, const QString& expected);

/// The language that a sentence is clearly in, if that is not `expected`.
std::optional<QString> otherLanguage(const QString& sentence, const QString& expected);

} // namespace beamscope
