#pragma once

#include "core/formats/format.h"

class QWidget;

namespace beamscope {

bool isTable(const SourceFile& file);

/// Asks which columns of a table to translate. Returns their numbers, from 1, or none if the user declined.
QStringList askForColumns(const SourceFile& table, QWidget* parent);

} // namespace beamscope
