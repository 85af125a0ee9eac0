#pragma once

#include "core/formats/format.h"

#include <optional>

class QWidget;

namespace beamscope {

/// Asks which columns of a table to translate, and returns them for FormatOptions::columns; nothing if the user
/// cancels. Any other file, and a table of one column, gives an empty list without asking. Throws Error.
std::optional<QStringList> chooseColumns(QWidget* parent, const SourceFile& file);

} // namespace beamscope
