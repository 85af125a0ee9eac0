#pragma once

#include "core/model/config.h"
#include "core/model/languages.h"
#include "core/model/model_files.h"

#include <QDir>

#include <optional>

namespace beamscope {

class Checkpoint;
class Network;
struct NetworkFiles;

/// All that is particular to one family of models. Each is a file in families/, and is listed in architecture.cpp.
struct Architecture {
    /// For a family whose folders are not laid out as the hub's are.
    struct OwnLayout {
        QString (*findWeights)(const QDir& folder); ///< empty if the folder is not of this family
        Config (*readConfig)(const Checkpoint& weights);
    };

    QString name;                                 ///< ModelInfo::architecture
    QString title;                                ///< for the list of what Beamscope runs
    QStringList modelTypes;                       ///< of config.json
    bool (*fits)(const Config& config) = nullptr; ///< if families share a type, the first that fits has the model
    std::vector<WantedFile> (*tokenizerFiles)(const QDir& folder) = nullptr;
    /// Reads the vocabularies, and makes the prompt for the languages that the options ask for.
    Languages (*languages)(const QDir& folder, const Config& config, const ModelOptions& options) = nullptr;
    std::unique_ptr<Network> (*network)(const NetworkFiles& files) = nullptr; ///< null if it does not translate
    QStringList quirks; ///< those of a model whose profile names none; see Quirks::named()
    std::optional<OwnLayout> ownLayout;

    /// Throws Error, with `modelName`, if the folder is of no known family.
    static const Architecture& of(const QDir& folder, const QString& modelName);
    /// Null for an unknown name.
    static const Architecture* named(const QString& name);
};

/// The path of the first of these files that the folder has, or nothing.
QString firstFileOf(const QDir& folder, const QStringList& names);
/// The same, but throws Error that names them if it has none.
QString requireFileOf(const QDir& folder, const QStringList& names);
/// The object in a JSON file that a folder need not have.
QJsonObject readOptionalJson(const QDir& folder, const QString& name);

} // namespace beamscope
