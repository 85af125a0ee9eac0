#include "core/common/error.h"
#include "core/common/files.h"
#include "core/text/csv.h"
#include "core/text/text_file.h"
#include "tests/support/test.h"

#include <QStringEncoder>
#include <QTemporaryDir>

namespace beamscope::text_file_test {

class TextFileTest : public QObject {
    Q_OBJECT

    QString fileWith(const QByteArray& bytes) {
        writeFile(folder_.filePath("text"), bytes);
        return folder_.filePath("text");
    }
    static QString refusal(const QString& path) {
        try {
            readText(path);
        } catch (const Error& error) {
            return error.what();
        }
        return {};
    }
    QTemporaryDir folder_;

private slots:
    void readsAFileHoweverItWasSaved() {
        const QString clean = "Café 好 🎉\n\nnaïve\n";
        const QString messy = QString(clean).replace("\n", "\r\n").normalized(QString::NormalizationForm_D);
        for (const auto encoding :
             {QStringEncoder::Utf8, QStringEncoder::Utf16LE, QStringEncoder::Utf16BE, QStringEncoder::Utf32LE})
            QCOMPARE(readText(fileWith(QStringEncoder(encoding, QStringEncoder::Flag::WriteBom)(messy))), clean);
        QCOMPARE(readText(fileWith("Caf\xE9\r"), "windows-1252"), "Café\n");
        QCOMPARE(readLines(fileWith(clean.toUtf8())), (QStringList{"Café 好 🎉", "", "naïve"}));
        QCOMPARE(readLines(fileWith("")), QStringList());
    }

    void namesTheLineOfBadBytes() {
        const QString message = refusal(fileWith("one\r\ntwo\r\nCaf\xE9 three\n"));
        QVERIFY2(message.startsWith("Line 3 ") && message.contains("--encoding"), qPrintable(message));
        QVERIFY(refusal(fileWith("cut \xE5\xA5")).startsWith("Line 1 "));
        QVERIFY(refusal(fileWith(QByteArray("a\0b\0", 4))).contains("UTF-16LE"));
        QVERIFY_THROWS_EXCEPTION(UsageError, readText(fileWith("a"), "klingon"));
    }

    void refusesAHugeFile() {
        QVERIFY(QFile::resize(fileWith("a"), kMaxTextBytes + 1));
        QVERIFY(refusal(folder_.filePath("text")).contains("50 MB"));
    }

    void keepsTextAsTextInSpreadsheets() {
        QCOMPARE(csvRow({"=1+1", "-x", -1.5, "a,\"b\"", "<b>", 3}), "'=1+1,'-x,-1.5,\"a,\"\"b\"\"\",<b>,3\n");
    }
};

BEAMSCOPE_TEST(TextFileTest)

} // namespace beamscope::text_file_test

#include "text_file_test.moc"
