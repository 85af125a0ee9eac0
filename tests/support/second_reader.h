#pragma once

#include "core/translation/second_reader.h"

#include <QTest>

namespace beamscope::test {

/// Opened once for the whole test program. Null if the hub cannot be reached, except in CI, where that is a failure.
inline const Reader* secondReader() {
    static const std::shared_ptr<const Reader> reader = []() -> std::shared_ptr<const Reader> {
        try {
            return openReader();
        } catch (const Error& error) {
            if (qEnvironmentVariableIsSet("CI"))
                qFatal("%s", error.what());
            return nullptr;
        }
    }();
    return reader.get();
}

} // namespace beamscope::test

#define REQUIRE_SECOND_READER()                                                                                        \
    if (::beamscope::test::secondReader() == nullptr)                                                                  \
    QSKIP("This test needs the second reader, which is neither cached nor reachable.")
