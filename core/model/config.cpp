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

float Config::epsilon(const QString& key, double preset) const {
    const double value = object_[key].toDouble(preset);
    if (value < 1e-30 || value > 1)
        fail(key + " must be a small positive number");
    return static_cast<float>(value);
}

Config Config::under(const QJsonObject& others) const {
    Config merged = *this;
    for (auto it = others.begin(); it != others.end(); ++it)
        merged.object_[it.key()] = it.value();
    return merged;
}

void Config::fail(const QString& cause) const {
    throw Error(QString("Cannot use %1: %2.").arg(path_, cause));
}

} // namespace beamscope
