#include "core/common/files.h"
#include "tests/support/hub_server.h"
#include "tests/support/test.h"

#include <QCryptographicHash>
#include <QDir>
#include <QProcess>
#include <QRegularExpression>
#include <QStandardPaths>

namespace beamscope::setup_test {

/// Stands in for micromamba: `env create --prefix FOLDER ...`
const QByteArray kInstaller = "#!/bin/sh\nmkdir -p \"$4/lib\" && echo > \"$4/lib/libtorch_cpu.so\"\n";

/// Runs a copy of packaging/setup.sh that finds neither a package manager nor conda, and that pins the stand-in.
class SetupTest : public QObject {
    Q_OBJECT

    std::unique_ptr<QTemporaryDir> project_;
    std::unique_ptr<test::HubServer> server_;
    QString output_;

    QString path(const QString& name) const { return project_->filePath(name); }
    int runSetup() {
        QProcessEnvironment environment;
        environment.insert("PATH", path("bin"));
        environment.insert("BEAMSCOPE_MICROMAMBA_URL", server_->address() + "/tools/resolve/main/micromamba");
        QProcess process;
        process.setProcessEnvironment(environment);
        process.start("/bin/bash", {path("packaging/setup.sh")});
        process.waitForFinished(60000);
        output_ = process.readAllStandardError();
        return process.exitCode();
    }

private slots:
    void init() {
        if (QStandardPaths::findExecutable("curl").isEmpty())
            QSKIP("This test needs curl.");
        project_ = std::make_unique<QTemporaryDir>();
        server_ = std::make_unique<test::HubServer>();
        server_->addFile("tools", "micromamba", kInstaller);
        const QString pin = "sha256=" + QCryptographicHash::hash(kInstaller, QCryptographicHash::Sha256).toHex();
        for (const QString file :
             {"packaging/setup.sh", "packaging/environment.yml", "packaging/debian-packages.txt"}) {
            QString text = readFile(test::fixture("").section("/tests/fixtures", 0, -2) + '/' + file);
            writeFile(path(file), text.replace(QRegularExpression("sha256=[0-9a-f]{64}"), pin).toUtf8());
        }
        QDir().mkpath(path("bin"));
        for (const QString& tool :
             QString("chmod cmp cp curl dirname flock mkdir mv realpath rm sha256sum uname").split(' '))
            QVERIFY(QFile::link(QStandardPaths::findExecutable(tool), path("bin/" + tool)));
    }

    void downloadsOnceAndIsThenSilent() {
        QVERIFY2(runSetup() == 0, qPrintable(output_));
        QVERIFY(QFile::exists(path(".deps/lib/libtorch_cpu.so")));
        QCOMPARE(runSetup(), 0);
        QCOMPARE(output_, "");

        writeFile(path("packaging/environment.yml"), "newer pins");
        QCOMPARE(runSetup(), 0);
        QCOMPARE(readFile(path(".deps/environment.yml")), "newer pins");
        QCOMPARE(server_->requests().size(), 1);
    }

    void neverRunsADownloadWithTheWrongChecksum() {
        server_->addFile("tools", "micromamba", kInstaller + "# changed\n");
        QCOMPARE(runSetup(), 1);
        QVERIFY2(output_.contains("wrong checksum"), qPrintable(output_));
        QVERIFY(QDir(path("build/tools")).isEmpty() && !QFile::exists(path(".deps")));

        server_->tamper([](const test::HubRequest&, test::HubReply& reply) { reply.sent = 5; });
        QCOMPARE(runSetup(), 1);
        QVERIFY2(output_.contains("cannot download micromamba"), qPrintable(output_));
    }

    void leavesALinkedPrefixAlone() {
        writeFile(path("theirs/lib/libtorch_cpu.so"), "theirs");
        QVERIFY(QFile::link(path("theirs"), path(".deps")));
        QCOMPARE(runSetup(), 0);
        QCOMPARE(QDir(path("theirs")).entryList(QDir::AllEntries | QDir::NoDotAndDotDot), QStringList{"lib"});
        QCOMPARE(readFile(path(".deps/lib/libtorch_cpu.so")), "theirs");
        QVERIFY(server_->requests().empty());
    }
};

BEAMSCOPE_TEST(SetupTest)

} // namespace beamscope::setup_test

#include "setup_test.moc"
