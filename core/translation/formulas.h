#pragma once

#include <QString>

#include <optional>

namespace beamscope {

/// The target language's own formula, if a text is just a letter's salutation or closing. Such phrases are not
/// translated word by word. They are listed by their use in resources/languages/CODE/formulas.json.
std::optional<QString> formulaFor(const QString& text, const QString& from, const QString& to);

} // namespace beamscope
