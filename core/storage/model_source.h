#pragma once

#include "core/common/progress.h"

#include <optional>

namespace beamscope {

struct ModelFolder {
    QString path;
    QString revision; ///< the hub's commit
};

/// The hub answered, and will not send this model. Asking again soon would not help.
class HubRefusal : public Error {
public:
    using Error::Error;
};

/// The folder of a downloaded model, if it is whole on this computer. Throws Error for a wrong name or architecture.
std::optional<ModelFolder> storedModel(const QString& name);

/// The folder of a hub model, or of one of Mozilla's, which is downloaded first if it is not whole.
/// Throws Error or Cancelled. A HubRefusal is also recorded.
ModelFolder fetchModel(const QString& name, const Progress& progress = {});

/// Asks even if the model is on the computer: takes its newest revision, and replaces files whose checksum is wrong.
ModelFolder refreshModel(const QString& name, const Progress& progress = {});

} // namespace beamscope
