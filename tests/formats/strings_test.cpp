#include "core/formats/table.h"
#include "scripted_translation.h"
#include "tests/support/test.h"

#include <QProcess>
#include <QStandardPaths>

namespace beamscope::strings_test {

using namespace test;

/// Gives a file to another program on its standard input.
void verifyAcceptedBy(const QString& program, const QStringList& arguments, const QString& file) {
    if (QStandardPaths::findExecutable(program).isEmpty() && !qEnvironmentVariableIsSet("CI"))
        QSKIP("The program that judges this is not installed.");
    QProcess judge;
    judge.start(program, arguments);
    judge.write(file.toUtf8());
    judge.closeWriteChannel();
    QVERIFY(judge.waitForFinished());
    QVERIFY2(judge.exitCode() == 0, judge.readAllStandardError());
}

class StringsTest : public QObject {
    Q_OBJECT
private slots:
    void poIsFilledAndMarked() {
        const QString po = translated(
            "a.pot",
            "#: a.c:1\n#, c-format\nmsgid \"Open %s in %d \"\n\"days\\n\"\nmsgstr \"\"\n\n"
            "msgid \"One file\"\nmsgid_plural \"%d files\"\nmsgstr[0] \"\"\nmsgstr[1] \"\"\n\n#~ msgid \"Old\"\n#~ "
            "msgstr \"\"\n",
            {{"Open %s in %d days", "Za %d dni otwórz \"%s\""}, {"One file", "Jeden plik"}, {"%d files", "%d pliki"}},
            "pl");
        QVERIFY2(po.endsWith("#: a.c:1\n#, fuzzy, c-format\nmsgid \"Open %s in %d \"\n\"days\\n\"\n"
                             "msgstr \"Za %2$d dni otwórz \\\"%1$s\\\"\\n\"\n\n#, fuzzy\nmsgid \"One "
                             "file\"\nmsgid_plural \"%d files\"\n"
                             "msgstr[0] \"Jeden plik\"\nmsgstr[1] \"%d pliki\"\nmsgstr[2] \"%d pliki\"\n\n#~ msgid "
                             "\"Old\"\n#~ msgstr \"\"\n"),
                 qPrintable(po));
        QVERIFY(po.contains("\"Language: pl\\n\"\n\"Plural-Forms: nplurals=3;"));
        verifyAcceptedBy("msgfmt", {"--check", "--use-fuzzy", "-o", "-", "-"}, po);
    }

    void accessKeysStayOutOfTheSentence() {
        QString po;
        for (const char* label : {"&Open", "Sa_ve", "Save _As", "R&D", "Bad file_name", "Tea & milk"})
            po += QString("msgid \"%1\"\nmsgstr \"\"\n").arg(label);
        const QString written = translated("a.po", po,
                                           {{"Open", "Öffnen"},
                                            {"Save", "Archivieren"},
                                            {"Save As", "另存为"},
                                            {"R&D", "F&E"},
                                            {"Bad file_name", "Kein file_name"},
                                            {"Tea & milk", "Tee & Milch"}});
        QStringList targets;
        for (const TranslatedPair& pair : readProse({"a.po", written.toUtf8()}).translated)
            targets << pair.target;
        QCOMPARE(targets,
                 QStringList({"&Öffnen", "Archi_vieren", "另存为(_A)", "F&E", "Kein file_name", "Tee & Milch"}));
    }

    void whatWasTranslatedStays() {
        const QString head = "msgid \"\"\nmsgstr \"Language: de_AT\\nContent-Type: text/plain; charset=UTF-8\\n\"\n\n"
                             "msgid \"Yes\"\nmsgstr \"Jo\"\n\n";
        const QString po = head + "msgid \"OK\"\nmsgstr \"\"\n";
        QCOMPARE(translated("a.po", po, {{"OK", "OK"}}), head + "#, fuzzy\nmsgid \"OK\"\nmsgstr \"OK\"\n");
        const FileProse prose = readProse({"a.po", po.toUtf8()});
        QCOMPARE(prose.to, "de_AT");
        QCOMPARE(prose.translated, std::vector<TranslatedPair>({{"Yes", "Jo", 4}}));
        QVERIFY(refusalOf({"a.po", po.toUtf8(), {.to = "fr"}}).contains("already holds translations into \"de_AT\""));
        QVERIFY(refusalOf({"a.po", "msgid \"a\"\nmsgstr \"b\n"}).startsWith("Line 2 of a.po"));
    }

    void xliff1IsFilledAndMarked() {
        const QString file =
            "<xliff version='1.2'><file source-language='en'%1><body><trans-unit id='1'>\n"
            " <source>Hi <g id='1'>dear</g> <x id='N'/>!</source>%2<note>Kind</note></trans-unit>"
            "<trans-unit id='2'><source>Yes</source><target>Jo</target></trans-unit>"
            "<group translate='no'><trans-unit id='3'><source>No</source></trans-unit></group></body></file></xliff>";
        const QString written =
            translated("a.xlf", file.arg("", ""), {{"Hi <1>dear</1> <2/>!", "<2/>, <1>Liebe</1> & Co!"}});
        QCOMPARE(written, file.arg(" target-language=\"de\"",
                                   "\n <target state=\"needs-review-translation\" state-qualifier=\"mt-suggestion\">"
                                   "<x id='N'/>, <g id='1'>Liebe</g> &amp; Co!</target>"));
        verifyAcceptedBy("xmllint", {"--noout", "-"}, written);
    }

    void xliff2IsFilledAndMarked() {
        const QString file =
            "<xliff xmlns='urn:oasis:names:tc:xliff:document:2.0' version='2.0' srcLang='en' trgLang='de'>"
            "<file><unit><segment%1><source><![CDATA[A <]]> <sc id='1'/>big<ec startRef='1'/> one</source>%2"
            "</segment></unit></file></xliff>";
        QCOMPARE(translated("a.xlf", file.arg("", "<target/>"), {{"A < <1>big</1> one", "Ein <1>großes</1>"}}),
                 file.arg(" state=\"translated\" subState=\"beamscope:needs-review\"",
                          "<target>Ein <sc id='1'/>großes<ec startRef='1'/></target>"));
    }

    void jsonKeepsKeysAndMachineValues() {
        const QString file = "{ \"Save it\": \"%1\", \"on\": true, \"type\": \"button\", \"@on\": {\"description\": "
                             "\"Note\"}, \"a\": [\"%2\", 1.50] }";
        QCOMPARE(translated("a.json", file.arg("Caf\\u00e9", "One\\n\\nTwo "),
                            {{"Café", "\"Bar\""}, {"One", "Eins"}, {"Two", "Zwei"}}),
                 file.arg("\\\"Bar\\\"", "Eins\\n\\nZwei "));
        QVERIFY(refusalOf({"a.json", "{\n\"a\": 1,\n\"b\" 2}"}).startsWith("Line 3 of a.json is not valid JSON"));
    }

    void branchesOfAMessageAreWholeSentences() {
        QCOMPARE(translated("a.json", "[\"We have {n, plural, one {# cat} other {# cats}} here.\"]",
                            {{"We have # cat here.", "Mamy # kota."}, {"We have # cats here.", "Mamy # koty."}}, "pl"),
                 "[\"{n, plural, one {Mamy # kota.} few {Mamy # koty.} many {Mamy # koty.} other {Mamy # koty.}}\"]");
        QCOMPARE(translated("a.json", "[\"Use the {tool}\"]", {{"Use the {tool}", "Prenez l'{tool}"}}, "fr"),
                 "[\"Prenez l’{tool}\"]");
    }

    void aTableKeepsItsValues() {
        QCOMPARE(translated("a.csv", "Prices\r\n\r\nsku;name;price\r\nA-1;\"Big; red\";1,50\r\nA-2;Lamp;2,00\r\n",
                            {{"Big; red", "Groß"}, {"Lamp", "=Lampe; \"hell\""}}),
                 "Prices\r\n\r\nsku;name;price\r\nA-1;\"Groß\";1,50\r\nA-2;\"'=Lampe; \"\"hell\"\"\";2,00\r\n");
        QCOMPARE(sourcesOf({"a.tsv", "1\tGood day, all\n2\t\"Yes\" he said\n"}),
                 QStringList({"Good day, all", "\"Yes\" he said"}));
        QCOMPARE(sourcesOf({"a.csv", "Details,,,Values\nsku,name,text,price\nA-1,Lamp,,2\n"}), QStringList("Lamp"));
        QCOMPARE(sourcesOf({"a.csv", "sku,name\n"}), QStringList());
        QVERIFY(refusalOf({"a.csv", "a,b\n1,\"open\n2,x\n"}).startsWith("Line 2 of a.csv opens a quotation"));
    }

    void columnsCanBeChosen() {
        const QByteArray table = "id,Name,Text\nsmall,Lamp,It shines.\n";
        QCOMPARE(sourcesOf({"a.csv", table}), QStringList({"Lamp", "It shines."}));
        QCOMPARE(sourcesOf({"a.csv", table, {.columns = {"text", "1"}}}), QStringList({"small", "It shines."}));
        QVERIFY(refusalOf({"a.csv", table, {.columns = {"4"}}}).contains("has no column \"4\""));
        QCOMPARE(tableColumns({"a.csv", table}).back().sample, "It shines.");
    }
};

BEAMSCOPE_TEST(StringsTest)

} // namespace beamscope::strings_test

#include "strings_test.moc"
