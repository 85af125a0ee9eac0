#include "core/storage/model_source.h"

#include "core/model/model_files.h"
#include "core/storage/catalogue.h"
#include "core/storage/checked_download.h"
#include "core/storage/hub_cache.h"
#include "core/storage/hub_connection.h"
#include "core/storage/model_records.h"
#include "core/storage/mozilla.h"

#include <QFileInfo>

#include <map>

namespace beamscope {
namespace {

bool hubIsOffline() {
    return QStringList{"1", "on", "yes", "true"}.contains(qEnvironmentVariable("HF_HUB_OFFLINE"), Qt::CaseInsensitive);
}

ModelFolder downloadModel(const QString& name, const HubCache& cache, const Progress& progress) {
    HubConnection hub(name, progress);
    progress.report("Looking for " + name, 0, 0);
    const HubFile config = hub.findConfig();
    const std::optional<ListedModel> listed = cataloguedModel(name);
    const QString snapshot = cache.snapshot(config.commit);

    // Only the weights are large enough to show how far they are.
    const auto fetch = [&](const HubFile& file, bool large = false) {
        const auto listener = [&](const QString& what, qint64 done, qint64 total) {
            const QString size = large ? QString("%1 MB").arg((file.size + 500000) / 1000000) : QString();
            const QString terms = listed && large ? QString(" (%1, %2)").arg(size, listed->licence) : QString();
            progress.report(what + ' ' + name + terms, large ? done : 0, large ? total : 0);
        };
        downloadChecked(hub, file, cache.blob(file.tag), cache.lockFile(file.tag), {listener, progress.stop},
                        [&] { cache.claim(file.tag); });
        cache.link(config.commit, file.name, file.tag);
    };
    std::map<QStringList, std::optional<HubFile>> known;
    const auto firstOf = [&](const QStringList& files) {
        const auto [place, added] = known.try_emplace(files);
        for (auto file = files.begin(); added && !place->second && file != files.end(); ++file)
            place->second = hub.find(*file, config.commit);
        return place->second;
    };

    fetch(config);
    if (const std::optional<HubFile> card = hub.find("README.md", config.commit)) // for its licence
        fetch(*card);
    // The list is made again after each file, since one may name others: an index names its shards.
    std::vector<WantedFile> files;
    for (std::size_t i = 0; i < (files = wantedFiles(snapshot, name)).size(); ++i) {
        if (files[i].large) {
            qint64 bytes = 0;
            for (const WantedFile& file : std::span(files).subspan(i))
                bytes += firstOf(file.names).value_or(HubFile()).size;
            requireMemoryFor(name, Config(snapshot + "/config.json"), bytes, Precision::Int8);
        }
        if (const std::optional<HubFile> found = firstOf(files[i].names))
            fetch(*found, files[i].large);
        else if (files[i].needed)
            throw HubRefusal(
                QString("%1 cannot be used: the hub has no %2 for it.").arg(name, files[i].names.join(" or ")));
    }
    cache.setMain(config.commit);
    return {snapshot, config.commit};
}

} // namespace

std::optional<ModelFolder> storedModel(const QString& name) {
    if (!isMozillaName(name))
        return HubCache(name).whole();
    return QFileInfo::exists(mozillaFolder(name)) ? std::optional(ModelFolder{mozillaFolder(name)}) : std::nullopt;
}

ModelFolder fetchModel(const QString& name, const Progress& progress) {
    const std::optional<ModelFolder> stored = storedModel(name);
    return stored ? *stored : refreshModel(name, progress);
}

ModelFolder refreshModel(const QString& name, const Progress& progress) {
    if (isMozillaName(name))
        return downloadMozillaModel(name, progress);
    const HubCache cache(name);
    if (hubIsOffline())
        throw Error(QString("Cannot download %1, because HF_HUB_OFFLINE is set.").arg(name));
    ModelFolder folder;
    try {
        onNetworkThread([&] { folder = downloadModel(name, cache, progress); });
    } catch (const HubRefusal&) {
        ModelRecords().setRefused(name, true);
        throw;
    }
    ModelRecords().setRefused(name, false);
    return folder;
}

} // namespace beamscope
