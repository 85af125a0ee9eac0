#pragma once

#include "core/formats/pass.h"

namespace beamscope {

/// Translates one string of a program's interface into the language `to`. If it is an ICU message with choices, each
/// branch is translated as a whole sentence, and plurals get the forms that the language has.
std::optional<QString> translateMessage(const QString& message, const QString& to, Pass& pass);

} // namespace beamscope
