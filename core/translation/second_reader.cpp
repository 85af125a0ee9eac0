#include "core/translation/second_reader.h"

#include "core/storage/hub_cache.h"

#include <map>
#include <mutex>

namespace beamscope {

bool readerIsDownloaded() {
    return HubCache(kReaderName).whole().has_value();
}

QString fetchReader(const Progress& progress) {
    return fetchModel(kReaderName, progress).path;
}

std::shared_ptr<const Reader> openReader(const ModelOptions& options, const Progress& progress) {
    const QString folder = fetchReader(progress);
    static std::mutex mutex;
    static std::map<std::pair<QString, Precision>, std::weak_ptr<const Reader>> inUse;
    const std::scoped_lock lock(mutex);
    std::weak_ptr<const Reader>& shared = inUse[{folder, options.precision}];
    std::shared_ptr<const Reader> reader = shared.lock();
    if (!reader)
        shared = reader = Reader::load(folder, options, progress);
    return reader;
}

} // namespace beamscope
