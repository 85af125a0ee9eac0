#include "tests/support/test.h"

#include <QFileInfo>
#include <QTemporaryDir>

#include <map>
#include <memory>

namespace beamscope::test {
namespace {

std::map<QString, QObject* (*)()>& registered() {
    static std::map<QString, QObject* (*)()> tests;
    return tests;
}

} // namespace

Registration::Registration(const char* file, QObject* (*make)()) noexcept {
    registered()[QString(file).section('/', -1).section('.', 0, 0)] = make;
}

void isolateFromUser() {
    static const QTemporaryDir home;
    qputenv("XDG_DATA_HOME", home.filePath("data").toUtf8());
    qputenv("XDG_CONFIG_HOME", home.filePath("config").toUtf8());
    qputenv("XDG_RUNTIME_DIR", home.path().toUtf8());
    if (qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM"))
        qputenv("QT_QPA_PLATFORM", "offscreen");
}

int runTests(QStringList arguments) {
    QCoreApplication::setOrganizationName("beamscope");
    QCoreApplication::setApplicationName("beamscope");
    const QString only = arguments.size() > 1 ? arguments.takeAt(1) : QString();
    if (!only.isEmpty() && !registered().contains(only)) {
        qCritical("There is no test named %s.", qPrintable(only));
        return 1;
    }
    int failures = 0;
    for (const auto& [name, make] : registered())
        if (only.isEmpty() || name == only)
            failures += QTest::qExec(std::unique_ptr<QObject>(make()).get(), arguments);
    return failures > 0 ? 1 : 0;
}

QString fixture(const QString& path) {
    return BEAMSCOPE_FIXTURES "/" + path;
}

QString program() {
    return BEAMSCOPE_PROGRAM;
}

} // namespace beamscope::test
