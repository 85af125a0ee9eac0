#pragma once

#include <QStringList>

#include <vector>

namespace beamscope {

/// A file of a model's folder, under the first of these names that there is.
struct WantedFile {
    QStringList names;
    bool needed = true;
    bool large = false;
};

/// The files that belong beside a folder's config.json, the weights last. A file may call for further ones, which then
/// follow it in the list, so ask again after fetching each. Throws Error, with `modelName`, for an unknown
/// architecture.
std::vector<WantedFile> wantedFiles(const QString& folder, const QString& modelName);

/// The first needed file that the folder lacks, or nothing.
QString missingFile(const QString& folder, const QString& modelName);

/// Whether the folder is of an architecture that translates. It may still be incomplete or damaged.
bool isTranslationModel(const QString& folder);

} // namespace beamscope
