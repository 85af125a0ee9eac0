#include "core/common/files.h"
#include "readers.h"
#include "tests/support/test.h"

#include <QDir>

namespace beamscope::replay_test {

/// Runs the fuzzers' readers without libFuzzer. An exception that is not meant for the user fails the test.
class ReplayTest : public QObject {
    Q_OBJECT
private slots:
    /// A fuzzer whose seeds were all refused would never get past the first check.
    void seedsAreAccepted() {
        for (const auto& [name, reader] : fuzz::readers()) {
            const QByteArrayList seeds = reader.seeds();
            QVERIFY2(!seeds.isEmpty(), qPrintable(name));
            for (const QByteArray& seed : seeds)
                QVERIFY2(reader.accepts(seed), qPrintable(name));
        }
    }

    /// Each file of tests/fixtures/fuzz/READER broke that reader, or lies at one of its checks. Its suffix says
    /// what must happen now.
    void findingsStayMended() {
        for (const auto& [name, reader] : fuzz::readers()) {
            const QFileInfoList files = QDir(test::fixture("fuzz/" + name)).entryInfoList(QDir::Files);
            QVERIFY2(!files.isEmpty(), qPrintable(name));
            for (const QFileInfo& file : files)
                QVERIFY2(file.suffix() == (reader.accepts(readFile(file.filePath())) ? "accepted" : "refused"),
                         qPrintable(file.filePath()));
        }
    }
};

BEAMSCOPE_TEST(ReplayTest)

} // namespace beamscope::replay_test

#include "replay_test.moc"
