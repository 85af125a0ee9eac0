#include "tests/support/models.h"

namespace beamscope::test {

const Engine* engineNamed(const QString& name, Precision precision) {
    static std::map<std::pair<QString, Precision>, std::optional<Engine>> engines;
    const auto [place, added] = engines.try_emplace({name, precision});
    if (added) {
        try {
            place->second = Engine::open(name, {.precision = precision});
        } catch (const Error& error) {
            if (qEnvironmentVariableIsSet("CI"))
                qFatal("%s", error.what());
            qInfo("%s", error.what());
        }
    }
    return place->second ? &*place->second : nullptr;
}

} // namespace beamscope::test
