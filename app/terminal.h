#pragma once

#include "core/common/progress.h"

#include <QJsonObject>

namespace beamscope {

/// Writes to standard output as UTF-8, at once. Throws Error if that fails.
void print(const QString& text);
void printBytes(const QByteArray& bytes);
/// One object on one line.
void printJson(const QJsonObject& object);
/// One line on standard error.
void printNote(const QString& text);

/// Shows work that takes over half a second on standard error: a bar on a terminal, a line now and then elsewhere.
Progress terminalProgress();

} // namespace beamscope
