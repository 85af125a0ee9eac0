#include "core/common/files.h"
#include "core/formats/format.h"
#include "tests/support/program.h"
#include "tests/support/test.h"

#include <QFileInfo>
#include <QMimeDatabase>
#include <QProcess>
#include <QRegularExpression>
#include <QTemporaryDir>

namespace beamscope::desktop_test {

QString packaged(const QString& name) {
    return test::fixture("../../packaging/" + name);
}

class DesktopTest : public QObject {
    Q_OBJECT
private slots:
    void theMenuEntryOpensEveryFormat() {
        const QString entry = readFile(packaged("desktop/beamscope.desktop"));
        const QStringList offered = QRegularExpression("MimeType=(.*)").match(entry).captured(1).split(';');
        for (const Format& format : formats()) {
            const QMimeType kind =
                QMimeDatabase().mimeTypeForFile("a." + format.suffixes.front(), QMimeDatabase::MatchExtension);
            QVERIFY2(offered.contains(kind.name()), qPrintable(kind.name()));
        }
    }

    void bashCompletes_data() {
        QTest::addColumn<QString>("words");
        QTest::addColumn<QString>("offered");
        QTest::newRow("subcommand") << "tr"
                                    << "train translate";
        QTest::newRow("flag of the window") << "--cl"
                                            << "--clipboard";
        QTest::newRow("flag") << "translate notes.txt --gl"
                              << "--glossary";
        QTest::newRow("spelt out") << "explain --precision ''"
                                   << "int8 fp32";
        QTest::newRow("scoring") << "explain --scoring cs"
                                 << "cs cs-rerank";
        QTest::newRow("format") << "translate --format d"
                                << "docx";
        QTest::newRow("model") << "check --model teach"
                               << "teaching";
        QTest::newRow("action") << "models d"
                                << "download";
        QTest::newRow("a file is left to the shell") << "translate --output tr"
                                                     << "";
    }
    void bashCompletes() {
        QFETCH(QString, words);
        QFETCH(QString, offered);
        const QString script = R"sh(source "$0"; COMP_WORDS=(beamscope %1); COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
            _beamscope "$1" "${COMP_WORDS[-1]}"; echo "${COMPREPLY[*]}")sh";
        QProcess bash;
        bash.start("bash", {"-c", script.arg(words), packaged("completion/beamscope"), test::program()});
        QVERIFY(bash.waitForFinished());
        QCOMPARE(QString(bash.readAllStandardOutput()).trimmed(), offered);
    }

    void onlyTrainingLoadsLibTorch() {
        QProcess ldd;
        ldd.start("ldd", {test::program()});
        QVERIFY(ldd.waitForFinished());
        const QByteArray loaded = ldd.readAllStandardOutput();
        QVERIFY(loaded.contains("libQt6Core") && !loaded.contains("libtorch"));

        const QTemporaryDir folder;
        writeFile(folder.filePath("text"), QByteArray("a cat\na dog\nthe cat\n"));
        const test::Ended trained =
            test::runProgram({"train", "--source", folder.filePath("text"), "--target", folder.filePath("text"),
                              "--output", folder.filePath("model"), "--epochs", "1", "--width", "8"});
        QVERIFY2(trained.status == 0, trained.notes);
        QVERIFY(QFileInfo::exists(folder.filePath("model/model.safetensors")));
        QCOMPARE(test::runProgram({"train", "--source", folder.filePath("text"), "--target", folder.filePath("text"),
                                   "--output", folder.filePath("wide"), "--width", "2000"})
                     .status,
                 2);
    }
};

BEAMSCOPE_TEST(DesktopTest)

} // namespace beamscope::desktop_test

#include "desktop_test.moc"
