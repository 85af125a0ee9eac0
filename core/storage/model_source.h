#pragma once

#include "core/common/progress.h"

namespace beamscope {

struct ModelFolder {
    QString path;
    QString revision; ///< the hub's commit
};

/// The snapshot of a hub model in the standard Hugging Face cache, downloaded first if it is not whole there.
/// Throws Error or Cancelled.
ModelFolder fetchModel(const QString& hubName, const Progress& progress = {});

/// Asks the hub even if the model is cached: takes its newest revision, and replaces files whose checksum is wrong.
ModelFolder refreshModel(const QString& hubName, const Progress& progress = {});

} // namespace beamscope
