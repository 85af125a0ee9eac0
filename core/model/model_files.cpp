#include "core/model/model_files.h"

#include "core/common/error.h"
#include "core/model/architecture.h"
#include "core/model/checkpoint/checkpoint.h"

#include <unistd.h>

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

void requireMemoryFor(const QString& modelName, const Config& config, qint64 storedBytes, Precision precision) {
    constexpr double besideWeights = 0.8e9; // the program, the second reader and the searches
    const bool halves = config["dtype"].toString(config["torch_dtype"].toString()).endsWith("16");
    const double weights = static_cast<double>(storedBytes) / (halves ? 2 : 4);
    const double needed = besideWeights + weights * (precision == Precision::Fp32 ? 4 : 1);
    const auto memory = static_cast<double>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
    if (needed > memory)
        throw Error(QString("%1 needs about %2 GB of memory%3, and this computer has %4 GB.")
                        .arg(modelName, QString::number(needed / 1e9, 'f', 1),
                             precision == Precision::Fp32 ? " in fp32" : "", QString::number(memory / 1e9, 'f', 1)));
}

bool isTranslationModel(const QString& folder) {
    try {
        return Architecture::of(folder, folder).network != nullptr;
    } catch (const Error&) {
        return false;
    }
}

} // namespace beamscope
