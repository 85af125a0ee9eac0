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

    /// Each file of tests/fixtures/fuzz/READER broke that reader, or would without one of its checks. Its suffix says
    /// what must happen now.
    void findingsStayMended() {
        const std::map<QString, fuzz::Reader> readers = fuzz::readers();
        int replayed = 0;
        for (const QFileInfo& folder : QDir(test::fixture("fuzz")).entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot)) {
            QVERIFY2(readers.contains(folder.fileName()), qPrintable(folder.filePath()));
            for (const QFileInfo& file : QDir(folder.filePath()).entryInfoList(QDir::Files)) {
                const bool accepted = readers.at(folder.fileName()).accepts(readFile(file.filePath()));
                QVERIFY2(file.suffix() == (accepted ? "accepted" : "refused"), qPrintable(file.filePath()));
                ++replayed;
            }
        }
        QVERIFY(replayed > 0);
    }
};

BEAMSCOPE_TEST(ReplayTest)

} // namespace beamscope::replay_test

#include "replay_test.moc"
