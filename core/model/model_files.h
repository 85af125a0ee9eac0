#pragma once

#include "core/model/config.h"

#include <QStringList>

#include <vector>

namespace beamscope {

enum class Precision;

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

/// Throws Error, with `modelName`, if weights whose files have so many bytes would not fit this computer's memory.
void requireMemoryFor(const QString& modelName, const Config& config, qint64 storedBytes, Precision precision);

/// Whether the folder is of an architecture that translates. It may still be incomplete or damaged.
bool isTranslationModel(const QString& folder);

} // namespace beamscope
