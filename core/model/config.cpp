#include "core/model/config.h"

#include "core/common/error.h"
#include "core/common/files.h"
#include "core/text/checked_json.h"

namespace beamscope {

Config::Config(const QString& path) : path_(path), object_(readJson(path, 1 << 20)) {}

int Config::integer(const QString& key, int low, int high, int preset) const {
    const CheckedJson given = CheckedJson(object_)[key];
    try {
        return (given.isNull() ? CheckedJson(preset, key) : given).integer(low, high);
    } catch (const Error& error) {
        fail(QString(error.what()).chopped(1));
    }
}

void Config::fail(const QString& cause) const {
    throw Error(QString("Cannot use %1: %2.").arg(path_, cause));
}

} // namespace beamscope
