#include "core/common/files.h"
#include "tests/support/program.h"
#include "tests/support/second_reader.h"
#include "tests/support/test.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QTemporaryDir>

namespace beamscope::check_command_test {

class CheckCommandTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;

    QString file(const QString& name, const QByteArray& text) const {
        writeFile(folder_.filePath(name), text);
        return folder_.filePath(name);
    }
    QString source() const {
        return file("source.ru",
                    "Поезд опаздывает на двадцать минут.\nМоя сестра не играет на пианино.\nВсю неделю будет дождь.\n");
    }
    QString good() const {
        return file(
            "good.en",
            "The train is twenty minutes late.\nMy sister does not play the piano.\nIt will rain all week.\n\n");
    }
    QString bad() const {
        return file("bad.en", "The train is 30 minutes late.\nMy sister plays the piano.\nIt will rain all week.\n");
    }
    test::Ended check(const QStringList& more) const {
        return test::runProgram(QStringList{"check", "--source", source()} + more);
    }

private slots:
    void comparesSystemsInDetectedLanguagesWithNoModel() {
        REQUIRE_SECOND_READER();
        const test::Ended ended = check({"--target", good(), "--target", bad(), "--no-model"});
        QCOMPARE(ended.status, 0);
        QVERIFY2(ended.notes.contains("Russian → English, read by the second reader."), ended.notes);
        const QStringList lines = QString(ended.out).split('\n');
        QVERIFY2(lines[0].startsWith("bad.en:1: Number changed") && lines[1].startsWith("bad.en:2: Meaning reversed"),
                 ended.out);
        QVERIFY2(QString(ended.out).simplified().contains("good.en bad.en Lines with findings 0 (0.0%) 2 (66.7%)"),
                 ended.out);
    }

    void filtersAndFailsAboveAThreshold() {
        const QStringList flags{"--target", bad(), "--no-reader", "--no-model", "--fail-above", "50"};
        const test::Ended all = check(flags);
        QCOMPARE(all.status, 1);
        QVERIFY2(all.notes.contains("66.7%"), all.notes);
        QVERIFY(!all.notes.contains("meaning"));

        const test::Ended numbers = check(flags + QStringList{"--kind", "number", "--json"});
        QCOMPARE(numbers.status, 0);
        QList<qsizetype> counts;
        for (const QByteArray& line : numbers.out.trimmed().split('\n'))
            counts << QJsonDocument::fromJson(line)["findings"].toArray().size();
        QCOMPARE(counts, (QList<qsizetype>{1, 0, 0}));
        QCOMPARE(check(flags + QStringList{"--min-confidence", "0.9"}).status, 0);
        QCOMPARE(check(flags + QStringList{"--kind", "numbers"}).status, 2);
    }

    void leavesOutAModelOfOtherLanguages() {
        const test::Ended ended = check({"--target", good(), "--model", "teaching", "--no-reader"});
        QVERIFY2(ended.notes.contains("teaching is not used"), ended.notes);
        QCOMPARE(ended.out, "");
    }

    void checksABilingualFile() {
        const QString po = file(
            "app.po",
            "msgid \"\"\nmsgstr \"Language: de\\n\"\n\n"
            "msgid \"Keep the last 14 days of the history.\"\nmsgstr \"Die letzten 41 Tage des Verlaufs behalten.\"\n");
        const test::Ended ended = test::runProgram({"check", po, "--from", "en", "--no-reader", "--no-model"});
        QVERIFY2(QString(ended.out).contains(QRegularExpression("^[45]: Number changed")), ended.out + ended.notes);
    }
};

BEAMSCOPE_TEST(CheckCommandTest)

} // namespace beamscope::check_command_test

#include "check_command_test.moc"
