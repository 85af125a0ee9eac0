#pragma once

#include "core/formats/format.h"

namespace beamscope {

/// Where each file's translation goes. `output` is a folder if there are several files, if it is one already, or if it
/// ends in a slash; the files then keep their names, and their subfolders below the folder that they share.
/// Throws UsageError for a path that is an input or one of `alsoRead`, that two files would share, or whose suffix is
/// of another format, and Error for one that cannot be written.
QStringList outputPaths(const std::vector<SourceFile>& files, const QString& output, const QStringList& alsoRead = {});

/// Writes all of the files or none. Throws Error.
void writeAll(const QStringList& paths, const QByteArrayList& contents);

} // namespace beamscope
