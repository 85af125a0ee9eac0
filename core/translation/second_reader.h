#pragma once

#include "core/model/reader/reader.h"

namespace beamscope {

/// Whether openReader() needs no download.
bool readerIsDownloaded();

/// Only the download of openReader(). Returns the folder. Throws Error or Cancelled.
QString fetchReader(const Progress& progress = {});

/// The second reader, downloaded first if need be. All who ask with the same precision share one. Throws Error or
/// Cancelled.
std::shared_ptr<const Reader> openReader(const ModelOptions& options = {}, const Progress& progress = {});

} // namespace beamscope
