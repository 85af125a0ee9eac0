#include "core/common/files.h"
#include "tests/support/test.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QProcess>
#include <QTemporaryDir>

namespace beamscope::experiment_commands_test {

struct Ended {
    int status;
    QByteArray out;
    QByteArray notes;

    QJsonArray runs() const { return QJsonDocument::fromJson(out)["runs"].toArray(); }
};

class ExperimentCommandsTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;

    Ended call(const QString& command, const QString& flags, const QString& program = test::program()) const {
        QProcess process;
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("XDG_DATA_HOME", folder_.filePath("data"));
        process.setProcessEnvironment(environment);
        process.setWorkingDirectory(folder_.path());
        process.start(program,
                      QStringList{command, "--model", "teaching", "--source", test::fixture("evaluation/everyday.zh"),
                                  "--reference", test::fixture("evaluation/everyday.en")} +
                          flags.split(' '));
        process.waitForFinished(-1);
        return {process.exitCode(), process.readAllStandardOutput(), process.readAllStandardError()};
    }

private slots:
    void evaluatesDrawsAndResumes() {
        const QString flags = "--scorings base,cs --beams 2,5 --findings --output out --json";
        QCOMPARE(call("evaluate", flags + " --every 3").status, 0);
        const Ended whole = call("evaluate", flags + " --plots svg");
        QVERIFY2(whole.notes.contains("Decoded 8 sentences"), whole.notes);
        QCOMPARE(whole.runs().size(), 4);
        QCOMPARE(whole.runs()[3].toObject()["baseline"], "base@5");
        QVERIFY(whole.runs()[3].toObject().contains("omissions"));
        QCOMPARE(whole.runs(), call("evaluate", flags + " --fresh --batch 1").runs());
        QVERIFY(readFile(folder_.filePath("out/scorings-by-beam.svg")).contains("beam 5"));

        const Ended given = call("evaluate", "--hypothesis out/translations/cs@5.txt --json");
        QCOMPARE(given.runs()[0].toObject()["bleu"], whole.runs()[3].toObject()["bleu"]);
    }

    void reusesNothingThatAnotherProgramDecoded() {
        const QString flags = "--scorings base --beams 2 --limit 3 --output again";
        QVERIFY(call("evaluate", flags).notes.contains("Decoded 3 sentences"));
        QVERIFY(!call("evaluate", flags).notes.contains("Decoded 3 sentences"));
        QVERIFY(QFile::copy(test::program(), folder_.filePath("updated")));
        QVERIFY(call("evaluate", flags, folder_.filePath("updated")).notes.contains("Decoded 3 sentences"));
    }

    void tuningBecomesTheDefaultUnlessToldNotTo() {
        const auto alpha = [this] { return call("evaluate", "--limit 1 --json").runs().at(0)["alpha"]; };
        const QString flags = "--scorings cs --beam 3 --alpha 0.123 --beta 0.3,0.4 --limit 4";
        QCOMPARE(call("tune", flags + " --no-save").status, 0);
        QVERIFY(alpha() != 0.123);
        QCOMPARE(call("tune", flags).status, 0);
        QCOMPARE(alpha(), 0.123);
    }

    void refusesWrongCalls() {
        for (const char* flags : {"--beams 4,x", "--scorings best", "--every 0", "--baseline cs@", "--plots gif"})
            QCOMPARE(call("evaluate", flags).status, 2);
        QCOMPARE(call("tune", "--alpha 0.1,2").status, 2);
        QCOMPARE(call("evaluate", "--hypothesis missing.txt").status, 1);
    }
};

BEAMSCOPE_TEST(ExperimentCommandsTest)

} // namespace beamscope::experiment_commands_test

#include "experiment_commands_test.moc"
