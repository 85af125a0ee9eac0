#pragma once

#include "core/terms/memory.h"

namespace beamscope {

inline constexpr qint64 kMaxTmxBytes = qint64{200} << 20;

/// The entries from one language into another of a TMX file, or those that a PO or XLIFF file has translated. Throws
/// Error, also if there are none.
std::vector<MemoryEntry> readMemoryFile(const QString& path, const QString& from, const QString& to);

/// As TMX 1.4. Throws Error.
void writeTmx(const QString& path, const std::vector<MemoryEntry>& entries);

} // namespace beamscope
