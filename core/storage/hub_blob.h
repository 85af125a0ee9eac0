#pragma once

#include "core/storage/hub_cache.h"
#include "core/storage/hub_connection.h"

namespace beamscope {

/// Makes sure that the cache holds this file's blob, with the right checksum. A blob gets its name only when it is
/// whole; until then it is `<tag>.incomplete`, from which a later call resumes. `progress` counts this file's bytes.
/// Throws Error or Cancelled.
void fetchBlob(HubConnection& hub, const HubCache& cache, const HubFile& file, const Progress& progress);

} // namespace beamscope
