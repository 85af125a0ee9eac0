#include "core/formats/outputs.h"

#include "core/common/error.h"
#include "core/common/files.h"
#include "tests/support/test.h"

#include <QDir>
#include <QTemporaryDir>

namespace beamscope::outputs_test {

class OutputsTest : public QObject {
    Q_OBJECT
    QTemporaryDir folder_;

    QString at(const QString& name) const { return folder_.filePath(name); }
    SourceFile input(const QString& name) const {
        writeFile(at(name), "Text");
        return {at(name)};
    }

private slots:
    void aFolderKeepsNamesAndSubfolders() {
        QCOMPARE(outputPaths({input("in/a/index.md"), input("in/b/index.md"), input("in/paper.pdf")}, at("out")),
                 QStringList({at("out/a/index.md"), at("out/b/index.md"), at("out/paper.txt")}));
        QCOMPARE(outputPaths({input("in/LICENSE")}, at("out") + '/'), QStringList(at("out/LICENSE")));
    }

    void nothingThatIsReadIsOverwritten() {
        const SourceFile file = input("a.txt");
        QVERIFY(QFile::link(file.name, at("link.txt")));
        for (const QString& output : {at("a.txt"), at("link.txt"), folder_.path(), input("terms.csv").name})
            QVERIFY_THROWS_EXCEPTION(UsageError, outputPaths({file}, output, {at("terms.csv")}));
        QVERIFY_THROWS_EXCEPTION(UsageError, outputPaths({file, input("a.pdf")}, at("out")));
    }

    void aSuffixMustNotLie() {
        QVERIFY_THROWS_EXCEPTION(UsageError, outputPaths({input("a.docx")}, at("b.txt")));
        QVERIFY_THROWS_EXCEPTION(UsageError, outputPaths({input("a.pdf")}, at("b.pdf")));
        QCOMPARE(outputPaths({input("a.md")}, at("b.txt")), QStringList(at("b.txt")));
    }

    void allAreWrittenOrNone() {
        writeFile(at("all/a"), "old");
        QVERIFY_THROWS_EXCEPTION(Error, writeAll({at("all/a"), at("all/b"), at("all/a/c")}, {"1", "2", "3"}));
        QCOMPARE(QDir(at("all")).entryList(QDir::Files), QStringList("a"));
        QCOMPARE(readFile(at("all/a")), "old");
        writeAll({at("all/a"), at("all/b")}, {"1", "2"});
        QCOMPARE(readFile(at("all/a")) + readFile(at("all/b")), "12");
    }
};

BEAMSCOPE_TEST(OutputsTest)

} // namespace beamscope::outputs_test

#include "outputs_test.moc"
