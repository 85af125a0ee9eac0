#include "core/model/config.h"

#include "core/common/error.h"
#include "core/common/files.h"

namespace beamscope {

Config::Config(const QString& path) : path_(path), object_(readJson(path, 1 << 20)) {}

int Config::integer(const QString& key, int low, int high, int preset) const {
    const QJsonValue value = object_[key];
    const int result = value.isUndefined() || value.isNull() ? preset : value.toInt(-1);
    if (result < low || result > high)
        fail(QString("%1 must be a whole number from %2 to %3").arg(key).arg(low).arg(high));
    return result;
}

void Config::fail(const QString& cause) const {
    throw Error(QString("Cannot use %1: %2.").arg(path_, cause));
}

} // namespace beamscope
