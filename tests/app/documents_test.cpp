#include "core/common/files.h"
#include "core/terms/glossary_files.h"
#include "core/terms/memory.h"
#include "tests/support/documents.h"
#include "tests/support/models.h"
#include "tests/support/program.h"
#include "tests/support/test.h"

#include <QTemporaryDir>

namespace beamscope::documents_test {

using test::Ended;

class DocumentsTest : public QObject {
    Q_OBJECT
    QTemporaryDir folder_;

    QString at(const QString& name) const { return folder_.filePath(name); }
    QString file(const QString& name, const QByteArray& bytes) const {
        writeFile(at(name), bytes);
        return at(name);
    }
    static Ended translate(const QStringList& arguments, const QByteArray& input = {}) {
        return test::runProgram(QStringList{"translate", "--model", test::kHubModel, "--no-reader"} + arguments, input);
    }

private slots:
    void severalFilesGoIntoAFolder() {
        REQUIRE_HUB_MODEL();
        const Ended ended =
            translate({file("in/a.html", "<p>The <b>house</b> is small.</p>"),
                       file("in/b/b.po",
                            "msgid \"\"\nmsgstr \"Language: fr\\n\"\n\nmsgid \"The house is small.\"\nmsgstr \"\"\n"),
                       "--output", at("out")});
        QVERIFY2(ended.status == 0 && ended.out.isEmpty(), ended.notes);
        QCOMPARE(readFile(at("out/a.html")), "<p>Das <b>Haus</b> ist klein.</p>");
        QVERIFY(readFile(at("out/b/b.po"))
                    .endsWith("#, fuzzy\nmsgid \"The house is small.\"\nmsgstr \"La maison est petite.\"\n"));
        QCOMPARE(translate({"--format", "json"}, "[\"The house is small.\", true]").out,
                 "[\"Das Haus ist klein.\", true]");
    }

    void oneBadFileStopsAllBeforeAModelIsOpened() {
        const Ended ended =
            translate({file("a.md", "Text"), file("b.docx", test::docxOf("<w:p>")), "--output", at("none")});
        QVERIFY2(ended.status == 1 && ended.notes.contains("b.docx is not well-formed"), ended.notes);
        QVERIFY(!QFile::exists(at("none")));
        QCOMPARE(translate({at("a.md"), "--output", at("a.md")}).status, 2);
        QCOMPARE(readFile(at("a.md")), "Text");
        QVERIFY(translate({file("a.xlsx", test::zipOf({{"xl/workbook.xml", "<a/>"}}))}).notes.contains("Excel"));
    }

    void termsAreBuiltIntoTheSentence() {
        REQUIRE_HUB_MODEL();
        const QByteArray source = "The Supplier may terminate this Agreement.\nWe sell Green Garden tools.\n";
        const QString glossary = file("terms.csv", "Supplier,Auftragnehmer\nAgreement,Vertrag\nGreen Garden\n");
        const QByteArray free = translate({"--keep-lines"}, source).out;
        const QByteArray guided = translate({"--keep-lines", "--glossary", glossary}, source).out;
        QVERIFY2(!free.contains("Auftragnehmer"), free);
        QVERIFY2(guided.contains("Auftragnehmer") && guided.contains(" Vertrag ") && guided.contains("Green Garden"),
                 guided);
    }

    void whatTheWindowKeepsIsUsedUnlessAFileKnowsBetter() {
        REQUIRE_HUB_MODEL();
        const MemoryEntry closing{"en", "de", "Best regards,", "Servus,"};
        Memory(Memory::savedPath()).remember({closing});
        saveTerms({{"house", "Gebäude"}}, "en", "de");
        const auto tidy = qScopeGuard([&] {
            Memory(Memory::savedPath()).forget({closing});
            saveTerms({}, "en", "de");
        });
        const QByteArray source = "The house is small.\n\nBest regards,\n";
        const Ended saved = translate({}, source);
        QCOMPARE(saved.out, "Das Gebäude ist klein.\n\nServus,\n");
        QVERIFY(saved.notes.contains("from the memory: 1"));
        QCOMPARE(translate({"--no-saved", "--memory", file("m.po", "msgid \"Best regards,\"\nmsgstr \"Tschüss,\"\n")},
                           source)
                     .out,
                 "Das Haus ist klein.\n\nTschüss,\n");
        QCOMPARE(translate({"--glossary", file("g.csv", "house,Heim\n"), "--memory", at("m.po")}, source).out,
                 "Das Heim ist klein.\n\nTschüss,\n");
    }
};

BEAMSCOPE_TEST(DocumentsTest)

} // namespace beamscope::documents_test

#include "documents_test.moc"
