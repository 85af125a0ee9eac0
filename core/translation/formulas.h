#pragma once

#include <QString>

#include <optional>

namespace beamscope {

struct Formula {
    QString text;
    bool beforeName = false; ///< it is only the beginning: what follows may be a name, or an office to translate
};

/// The target language's own formula, if a text is just a letter's salutation or closing. Such phrases are not
/// translated word by word. They are listed by their use in resources/languages/CODE/formulas.json, with a star for
/// the person's name.
std::optional<Formula> formulaFor(const QString& text, const QString& from, const QString& to);

} // namespace beamscope
