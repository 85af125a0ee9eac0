#pragma once

#include "core/formats/splice.h"

#include <optional>

namespace beamscope {

/// A message of a PO file, and where its parts stand. libgettextpo tells no positions, and writes a file in its own
/// way.
struct PoEntry {
    int start = 0;             ///< of its first line after the comments and flags
    std::optional<Span> flags; ///< what follows "#,"
    bool hasContext = false;
    QString id;
    std::optional<QString> plural;
    QStringList translations;
    Span translationSpan; ///< all its msgstr lines

    bool isHeader() const { return id.isEmpty() && !hasContext; }
    bool isTranslated() const { return !translations.join(QString()).isEmpty(); }
};

/// Obsolete entries are comments. Throws Error, naming the line.
std::vector<PoEntry> parsePo(const Splice& file);

/// A keyword with its string, which takes a line for each of its own.
QString poField(const QString& keyword, const QString& text, const QString& lineEnd);

} // namespace beamscope
