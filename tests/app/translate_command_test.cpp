#include "core/common/files.h"
#include "core/storage/hub_cache.h"
#include "core/text/text_file.h"
#include "tests/support/hub_server.h"
#include "tests/support/models.h"
#include "tests/support/program.h"
#include "tests/support/test.h"

#include <QCryptographicHash>
#include <QJsonArray>
#include <QJsonDocument>
#include <QProcess>
#include <QStringEncoder>

namespace beamscope::translate_command_test {

using test::Ended;
using test::runProgram;

class TranslateCommandTest : public QObject {
    Q_OBJECT
    QTemporaryDir folder_;

    QString fileWith(const QByteArray& bytes) const {
        writeFile(folder_.filePath("text.txt"), bytes);
        return folder_.filePath("text.txt");
    }

private slots:
    void readsEveryFormOfAFileAlike() {
        REQUIRE_HUB_MODEL();
        const QString text = "René has a dog.\n\n- The house is small.\n";
        const Ended clean = runProgram({"translate", "--model", test::kHubModel}, text.toUtf8());
        QCOMPARE(clean.out, "René hat einen Hund.\n\n- Das Haus ist klein.\n");
        const QString windows = text.normalized(QString::NormalizationForm_D).replace("\n", "\r\n");
        QStringEncoder utf16(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom);
        QCOMPARE(runProgram({"translate", "--model", test::kHubModel, fileWith(utf16(windows))}).out,
                 QByteArray(clean.out).replace("\n", "\r\n"));
        utf16.resetState();
        QCOMPARE(runProgram({"translate", "--model", test::kHubModel}, utf16(text)).out, clean.out);

        const Ended refused = runProgram({"translate", "--model", test::kHubModel, fileWith('\n' + text.toLatin1())});
        QVERIFY2(refused.status == 1 && refused.notes.contains("Line 2") && refused.notes.contains("--encoding"),
                 refused.notes);
        QCOMPARE(runProgram(
                     {"translate", "--model", test::kHubModel, "--encoding", "windows-1252", fileWith(text.toLatin1())})
                     .out,
                 clean.out);
    }

    void answersEachParagraphAsItArrives() {
        for (const QStringList& flags : {QStringList{"--raw"}, QStringList{}}) {
            QProcess process;
            process.start(test::program(), QStringList{"translate", "--model", "teaching"} + flags);
            for (const auto& [source, word] :
                 {std::pair("我喜欢茶。\n", "tea"), std::pair("他是我的朋友。\n", "friend")}) {
                process.write(source);
                QTRY_VERIFY_WITH_TIMEOUT(process.canReadLine(), 60'000);
                QVERIFY(process.readLine().contains(word));
            }
            process.write("\xff\n");
            QVERIFY(process.waitForFinished(60'000));
            QVERIFY(process.readAllStandardError().contains("Line 3 of standard input"));
        }
    }

    void countsCodePointsInJson() {
        REQUIRE_HUB_MODEL();
        const Ended ended = runProgram({"translate", "--model", test::kHubModel, "--json", "--beam", "3"},
                                       "Hello.\n\n- The 🎉 dog sleeps.\n");
        QCOMPARE(ended.out.count('\n'), 2);
        const QJsonDocument second = QJsonDocument::fromJson(ended.out.split('\n').at(1));
        QCOMPARE(second["line"], 3);
        QCOMPARE(second["before"], "\n\n- ");
        QCOMPARE(second["hypotheses"].toArray().size(), 3);
        QCOMPARE(second["words"][1]["text"], "dog");
        QCOMPARE(second["words"][1]["start"], 6);
    }

    void namesWhatIsWrongInOneLine_data() {
        QTest::addColumn<QStringList>("flags");
        QTest::addColumn<int>("status");
        QTest::addColumn<QByteArray>("cause");
        const auto row = [](const char* flags, int status, const char* cause) {
            QTest::newRow(flags) << QString(flags).split(' ') << status << QByteArray(cause);
        };
        row("--model maker/mistyped", 1, "no model named maker/mistyped");
        row("--model maker/bert", 1, "bert");
        row("--alpha 1.5", 2, "between 0 and 1");
        row("--beam 0", 2, "1 to 1000");
        row("--to tlh", 2, "No model is listed");
        row("--encoding morse", 2, "no encoding named");
        row("no-such-file.txt", 1, "Cannot read no-such-file.txt");
    }
    void namesWhatIsWrongInOneLine() {
        QFETCH(QStringList, flags);
        QFETCH(int, status);
        QFETCH(QByteArray, cause);
        test::HubServer hub;
        hub.becomeTheHub();
        hub.addFile("maker/bert", "config.json", R"({"model_type": "bert"})");
        const Ended ended = runProgram(QStringList{"translate"} + flags, "Hello.");
        QVERIFY2(ended.notes.trimmed().split('\n').back().contains(cause), ended.notes);
        QCOMPARE(ended.status, status);
        QCOMPARE(ended.out, "");
    }

    void refusesAnEndlessLineWithoutSplittingIt() {
        const QString path = fileWith(QByteArray("猫 ").repeated(1'000'000));
        for (const QStringList& call : {QStringList{"translate", "--raw", path},
                                        QStringList{"evaluate", "--source", path, "--reference", path}}) {
            const Ended ended = runProgram(call + QStringList{"--model", "teaching"});
            QVERIFY2(ended.status == 1 && ended.notes.contains("Line 1") && ended.notes.contains(" characters"),
                     ended.notes);
        }
    }

    void refusesAFilePastTheLimit() {
        QFile file(fileWith({}));
        QVERIFY(file.resize(kMaxTextBytes + 1));
        const Ended ended = runProgram({"translate", file.fileName()});
        QVERIFY2(ended.status == 1 && ended.notes.contains("50 MB"), ended.notes);
    }

    void resumesADownloadThatWasKilledAndRemovesIt() {
        const QByteArray weights = QByteArray("0123456789").repeated(20'000);
        test::HubServer hub;
        hub.becomeTheHub();
        hub.addModel("maker/model", weights);
        hub.tamper([](const test::HubRequest& request, test::HubReply& reply) {
            reply.hang = request.gets("model.safetensors");
            reply.sent = reply.hang ? 7000 : -1;
        });
        const HubCache cache("maker/model");
        const QString part = cache.blob(QCryptographicHash::hash(weights, QCryptographicHash::Sha256).toHex());
        QProcess killed;
        killed.start(test::program(), {"models", "download", "maker/model"});
        QTRY_COMPARE_WITH_TIMEOUT(QFileInfo(part + ".incomplete").size(), 7000, 60'000);
        killed.kill();
        killed.waitForFinished(-1);
        QVERIFY(!cache.whole());
        QVERIFY(runProgram({"models"}).out.contains("partly downloaded"));

        hub.tamper({});
        const QByteArray folder = runProgram({"models", "download", "maker/model"}).out.trimmed();
        QCOMPARE(readFile(folder + "/model.safetensors"), weights);
        QCOMPARE(hub.requests().back().headers["range"], "bytes=7000-");
        QCOMPARE(runProgram({"models", "remove", "maker/model"}).status, 0);
        QVERIFY(!QFileInfo::exists(cache.folder()));
    }
};

BEAMSCOPE_TEST(TranslateCommandTest)

} // namespace beamscope::translate_command_test

#include "translate_command_test.moc"
