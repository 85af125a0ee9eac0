#pragma once

#include "core/storage/http_client.h"

namespace beamscope {

/// Makes sure that `path` holds this file, with the right checksum, and takes turns with other programs by `lockPath`.
/// The file gets its name only when it is whole; until then it is `<path>.incomplete`, from which a later call resumes.
/// `progress` counts this file's bytes. `starting` is called if there is nothing at `path` yet.
/// Throws Error or Cancelled.
void downloadChecked(HttpClient& client, const RemoteFile& file, const QString& path, const QString& lockPath,
                     const Progress& progress, const std::function<void()>& starting = {});

} // namespace beamscope
