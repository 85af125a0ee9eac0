#include "core/formats/archive.h"
#include "scripted_translation.h"
#include "tests/support/documents.h"
#include "tests/support/test.h"

namespace beamscope::office_test {

using namespace test;

QString run(const QString& text, const QString& look = {}) {
    return "<w:r>" + (look.isEmpty() ? "" : "<w:rPr>" + look + "</w:rPr>") + "<w:t xml:space=\"preserve\">" + text +
           "</w:t></w:r>";
}

QString translatedBody(const QString& name, const QByteArray& bytes, const Phrasebook& phrases) {
    const SourceFile written{name, translatedBy({name, bytes}, phrases)};
    if (!written.bytes.startsWith("PK"))
        return written.bytes;
    const QString xml = Archive(written, {}).read(name.endsWith("odt") ? "content.xml" : "word/document.xml");
    return xml.section(QRegularExpression("</?\\w+:body>"), 1, 1);
}

QString translatedParagraph(const QString& content, const Phrasebook& phrases) {
    return translatedBody("a.docx", docxOf("<w:p>" + content + "</w:p>"), phrases).remove("<w:p>").remove("</w:p>");
}

class OfficeTest : public QObject {
    Q_OBJECT
private slots:
    void aSentenceIsWholeOverItsRuns() {
        const QString style = "<w:pPr><w:jc w:val=\"center\"/></w:pPr>";
        QCOMPARE(translatedParagraph(style + run("We ") + run("can", "<w:b/>") + "<w:proofErr/>" +
                                         run("cel", "<w:b/><w:lang w:val=\"en-GB\"/>") + run(" the con") +
                                         run("tract."),
                                     {{"We <1>cancel</1> the contract.", "Den Vertrag <1>kündigen</1> A & B."}}),
                 style + run("Den Vertrag ") + run("kündigen", "<w:b/>") + run(" A &amp; B."));
    }

    void linksFieldsAndTabsKeepTheirPlaces() {
        const auto mark = [](const char* type) {
            return QString("<w:r><w:fldChar w:fldCharType=\"%1\"/></w:r>").arg(type);
        };
        const QString field =
            mark("begin") + "<w:r><w:instrText>PAGE</w:instrText></w:r>" + mark("separate") + run("7") + mark("end");
        const auto link = [](const QString& text) {
            return "<w:hyperlink w:anchor=\"a\">" + run(text, "<w:u/>") + "</w:hyperlink>";
        };
        const QString tab = "<w:r><w:tab/></w:r>";
        QCOMPARE(translatedParagraph(
                     run("Note") + tab + run("See the ") + link("map") + run(" on page ") + field + run("."),
                     {{"Note", "Hinweis"},
                      {"See the <1><2>map</2></1> on page <3 7/>.", "Seite <3 7/> hat die <1><2>Karte</2></1>."}}),
                 run("Hinweis") + tab + run("Seite ") + field + run(" hat die ") + link("Karte") + run("."));
    }

    void textBoxesAreTranslatedAndDeletionsAreNot() {
        const auto box = [](const QString& text) { return "<w:r><w:pict><w:p>" + run(text) + "</w:p></w:pict></w:r>"; };
        const QString deleted = "<w:del><w:r><w:delText>old</w:delText></w:r></w:del>";
        QCOMPARE(translatedBody("a.docx", docxOf("<w:p>" + box("Box") + run("New") + deleted + "</w:p>"),
                                {{"Box", "Kasten"}, {"New", "Neu"}}),
                 "<w:p>" + box("Kasten") + run("Neu") + deleted + "</w:p>");
    }

    void otherMembersStay() {
        const SourceFile written{"a.docx",
                                 translatedBy({"a.docx", docxOf("<w:p>" + run("Yes") + "</w:p>")}, {{"Yes", "Ja"}})};
        QCOMPARE(Archive(written, {}).read("word/media/image1.png"), "picture");
    }

    void odtKeepsSpansAndNotes() {
        const QString pattern = "<text:p>%1 <text:span text:style-name=\"T1\">%2</text:span><text:note><text:note-body>"
                                "<text:p>%3</text:p></text:note-body></text:note> %4</text:p>";
        QCOMPARE(translatedBody("a.odt", odtOf(pattern.arg("A", "red", "Or pink", "house")),
                                {{"A <1>red</1><2/> house", "Ein <1>rotes</1><2/> Haus"}, {"Or pink", "Oder rosa"}}),
                 pattern.arg("Ein", "rotes", "Oder rosa", "Haus"));
    }

    void limitsAreNamed() {
        QVERIFY(refusalOf({"a.docx", docxOf(QString("<a>").repeated(kMaxXmlDepth))}).contains("deeper than the limit"));
        QVERIFY(refusalOf({"a.docx", zipOf({{"word/document.xml", QByteArray(kMaxTextBytes + 1, ' ')}})})
                    .contains("limit of 50 MB"));
        QVERIFY(refusalOf({"a.docx", docxOf({}).chopped(30)}).contains("not a whole ZIP archive"));
        QVERIFY(refusalOf({"a.docx", odtOf({})}).contains("no word/document.xml"));
        QVERIFY(
            refusalOf({"a.xlf", "<!DOCTYPE x [<!ENTITY e SYSTEM 'other.txt'>]><xliff>&e;</xliff>"}).contains("entity"));
        QVERIFY(refusalOf({"a.xlf", "<xliff>\n<a></b></xliff>"}).startsWith("Line 2 of a.xlf is not well-formed XML"));
    }

    void theTextOfAPdfIsRead() {
        const QByteArray pdf =
            "%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>"
            "endobj\n3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 300 99]/Contents 4 0 R/Resources<</Font<</F<<"
            "/Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>endobj\n4 0 obj<</Length 41>>stream\n"
            "BT /F 9 Tf 9 50 Td (It is raining.) Tj ET\nendstream endobj\ntrailer<</Root 1 0 R>>\n";
        QCOMPARE(translatedBy({"a.pdf", pdf}, {{"It is raining.", "Es regnet."}}), "Es regnet.\n");
        QVERIFY(refusalOf({"a.pdf", "Hello"}).contains("as a PDF"));
    }
};

BEAMSCOPE_TEST(OfficeTest)

} // namespace beamscope::office_test

#include "office_test.moc"
