#pragma once

#include <QTest>

namespace beamscope::test {

struct Registration {
    Registration(const char* file, QObject* (*make)()) noexcept;
};

/// Runs the test class of the file named by the first argument, or all of them. The rest go to Qt Test. The user's
/// data and settings are swapped for empty ones, and windows open off screen.
int runTests(QStringList arguments);
void isolateFromUser();

/// A path under tests/fixtures.
QString fixture(const QString& path);
/// The path of the beamscope program.
QString program();

} // namespace beamscope::test

/// Registers a file's test class. Use it inside the file's own namespace.
#define BEAMSCOPE_TEST(Class)                                                                                          \
    const ::beamscope::test::Registration registration(__FILE__, []() -> QObject* { return new (Class); });

/// The main() of a folder of tests, for QCoreApplication or QApplication.
#define BEAMSCOPE_TEST_MAIN(Application)                                                                               \
    int main(int argc, char** argv) {                                                                                  \
        ::beamscope::test::isolateFromUser();                                                                          \
        const Application application(argc, argv);                                                                     \
        return ::beamscope::test::runTests(QCoreApplication::arguments());                                             \
    }
