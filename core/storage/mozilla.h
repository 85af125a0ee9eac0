#pragma once

#include "core/storage/catalogue.h"
#include "core/storage/model_source.h"

namespace beamscope {

/// Whether a name has the form "mozilla:en-de".
bool isMozillaName(const QString& name);

/// Where such a model is kept. The folder exists only once the model is whole.
QString mozillaFolder(const QString& name);

/// Those on this computer, whole or not.
std::vector<ListedModel> storedMozillaModels();

/// The released models of Firefox Translations, the best for each pair. This and the next contact Mozilla, and throw
/// Error or Cancelled.
std::vector<ListedModel> fetchMozillaList(const Progress& progress = {});
ModelFolder downloadMozillaModel(const QString& name, const Progress& progress = {});

/// Returns false if nothing of it was there. Throws Error.
bool removeMozillaModel(const QString& name);

} // namespace beamscope
