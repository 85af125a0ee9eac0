#include "core/storage/model_source.h"

#include "core/storage/hub_blob.h"

#include <future>

namespace beamscope {
namespace {

bool hubIsOffline() {
    return QStringList{"1", "on", "yes", "true"}.contains(qEnvironmentVariable("HF_HUB_OFFLINE"), Qt::CaseInsensitive);
}

ModelFolder downloadModel(const QString& name, const HubCache& cache, const Progress& progress) {
    HubConnection hub(name, progress.stop);
    progress.report("Looking for " + name, 0, 0);
    const HubFile config = hub.findConfig();
    const QString snapshot = cache.snapshot(config.commit);

    // Only the weights are large enough to show how far they are.
    const auto fetch = [&](const HubFile& file, bool large = false) {
        const auto listener = [&](const QString& what, qint64 done, qint64 total) {
            progress.report(what + ' ' + name, large ? done : 0, large ? total : 0);
        };
        fetchBlob(hub, cache, file, {listener, progress.stop});
        cache.link(config.commit, file.name, file.tag);
    };
    const auto firstOf = [&](const QStringList& files) {
        for (const QString& file : files)
            if (const std::optional<HubFile> found = hub.find(file, config.commit))
                return *found;
        throw Error(QString("%1 cannot be used: the hub has no %2 for it.").arg(name, files.join(" or ")));
    };

    fetch(config);
    for (const QString& file : ModelFiles::of(snapshot, name).optional)
        if (const std::optional<HubFile> found = hub.find(file, config.commit))
            fetch(*found);
    const ModelFiles files = ModelFiles::of(snapshot, name); // an optional file may have made another one needed
    for (const QString& file : files.needed)
        fetch(firstOf({file}));
    // The weights come last, so a snapshot that has them has everything.
    fetch(firstOf(files.weights), true);
    cache.setMain(config.commit);
    return {snapshot, config.commit};
}

} // namespace

ModelFolder fetchModel(const QString& hubName, const Progress& progress) {
    const std::optional<ModelFolder> cached = HubCache(hubName).whole();
    return cached ? *cached : refreshModel(hubName, progress);
}

ModelFolder refreshModel(const QString& hubName, const Progress& progress) {
    const HubCache cache(hubName);
    if (hubIsOffline())
        throw Error(QString("Cannot download %1, because HF_HUB_OFFLINE is set.").arg(hubName));
    // On the caller's thread, the requests' event loop would run the caller's other events in the middle of this call.
    return std::async(std::launch::async, [&] { return downloadModel(hubName, cache, progress); }).get();
}

} // namespace beamscope
