#pragma once

#include "core/common/error.h"

#include <QTest>

namespace beamscope::test {

/// The message of the `Failure` that `work` throws; empty if it throws none.
template <typename Failure = Error>
QString refusalOf(const auto& work) {
    try {
        work();
    } catch (const Failure& failure) {
        return failure.what();
    }
    return {};
}

} // namespace beamscope::test

#define VERIFY_SAYS(message, words)                                                                                    \
    do {                                                                                                               \
        const QString said = (message);                                                                                \
        QVERIFY2(said.contains(words), qPrintable("The message was: " + said));                                        \
    } while (false)
