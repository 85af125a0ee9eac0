#include "core/model/model_files.h"

#include "core/common/error.h"
#include "core/model/architecture.h"
#include "core/model/checkpoint/checkpoint.h"

namespace beamscope {

std::vector<WantedFile> wantedFiles(const QString& folder, const QString& modelName) {
    const QDir place(folder);
    const Architecture& architecture = Architecture::of(place, modelName);
    if (architecture.ownLayout)
        return {};
    std::vector<WantedFile> files = architecture.tokenizerFiles(place);
    files.push_back({.names = Checkpoint::usualNames(), .large = true});
    if (const QString weights = firstFileOf(place, Checkpoint::usualNames()); !weights.isEmpty())
        for (const QString& shard : Checkpoint::shardsOf(weights))
            files.push_back({.names = {shard}, .large = true});
    return files;
}

QString missingFile(const QString& folder, const QString& modelName) {
    for (const WantedFile& file : wantedFiles(folder, modelName))
        if (file.needed && firstFileOf(folder, file.names).isEmpty())
            return file.names.join(" or ");
    return {};
}

bool isTranslationModel(const QString& folder) {
    try {
        return Architecture::of(folder, folder).network != nullptr;
    } catch (const Error&) {
        return false;
    }
}

} // namespace beamscope
