#include "core/common/error.h"
#include "core/common/files.h"
#include "core/terms/glossary.h"
#include "core/terms/glossary_files.h"
#include "tests/support/test.h"

#include <QTemporaryDir>

namespace beamscope::glossary_test {

QStringList found(const Glossary& glossary, const QString& source) {
    QStringList uses;
    for (const TermUse& use : glossary.find(source))
        uses << use.span.of(source) + '=' + use.targets.join('/');
    return uses;
}

std::vector<Term> termsOf(const QString& name, const QByteArray& bytes) {
    const QTemporaryDir folder;
    writeFile(folder.filePath(name), bytes);
    return readGlossary(folder.filePath(name), "en", "de");
}

class GlossaryTest : public QObject {
    Q_OBJECT
private slots:
    void theLongestTermIsFoundInAnyForm() {
        const Glossary glossary(
            {{"party", "Partei"}, {"third party", "Dritter"}, {"goods", "Ware"}, {"goods", "Güter"}}, "en", "de");
        QCOMPARE(found(glossary, "Third parties sell good goods to a party’s counterparty."),
                 QStringList({"Third parties=Dritter", "goods=Ware/Güter", "party=Partei"}));
        QCOMPARE(found(Glossary({{"北京站", "Beijing Station"}}, "zh", "en"), "去北京站的路"),
                 QStringList("北京站=Beijing Station"));
    }

    void capitalsCountUnlessEveryTermHasThem() {
        const QString source = "A nice trip to Nice for us in the US.";
        QCOMPARE(found(Glossary({{"Nice", "Nizza"}, {"US", "USA"}, {"trip", "Reise"}}, "en", "de"), source),
                 QStringList({"trip=Reise", "Nice=Nizza", "US=USA"}));
        QCOMPARE(found(Glossary({{"Trip", "Reise"}, {"US", "USA"}}, "en", "de"), source),
                 QStringList({"trip=Reise", "US=USA"}));
    }

    void inflectionsAndCompoundsObey() {
        const Glossary glossary({{"agreement", "Vertrag"}, {"virtual reality", "virtuelle Realität"}, {"tone", "Ton"}},
                                "en", "de");
        QVERIFY(glossary.missedIn("Agreements on virtual reality", "Kaufverträge zur virtuellen Realität").empty());
        QCOMPARE(glossary.missedIn("The tone of the agreement", "Die Vereinbarung von Washington").size(), 2);
    }

    void termsToLeaveAloneBecomeCodes() {
        const Glossary glossary({{"Green Thumb", ""}, {"brand", "Marke"}}, "en", "de");
        const Segment segment = glossary.withKeptTerms({.source = "Our brand is Green Thumb."});
        QCOMPARE(segment.codes, std::vector<InlineCode>({{{13, 24}}}));
        QCOMPARE(glossary.termsToTranslate("Brands: Green Thumb"), std::vector<Term>({{"Brands", "Marke"}}));
        QCOMPARE(glossary.missedIn("Green Thumb", "Grüner Daumen").size(), 1);
    }

    void tablesNeedNoHeader_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QByteArray>("bytes");
        QTest::newRow("bare") << "a.csv" << QByteArray("Acme\ngoods,Güter\n");
        QTest::newRow("Excel") << "a.csv"
                               << QByteArray(
                                      "\xEF\xBB\xBFSource;Target;Note\r\nAcme;Acme;\r\n goods ;\"Güter\";x\r\n;;\r\n");
        QTest::newRow("languages") << "a.tsv"
                                   << QByteArray("Our terms\n\nfr\tDeutsch\ten-GB\n\t\tAcme\nbiens\tGüter\tgoods\n");
    }
    void tablesNeedNoHeader() {
        QFETCH(QString, name);
        QFETCH(QByteArray, bytes);
        QCOMPARE(termsOf(name, bytes), std::vector<Term>({{"Acme", ""}, {"goods", "Güter"}}));
    }

    void tbxLeavesOutDeprecatedTargets() {
        QCOMPARE(
            termsOf("a.tbx",
                    "<martif><text><body><termEntry><langSet xml:lang='en-US'><tig><term>goods</term></tig></langSet>"
                    "<langSet xml:lang='de'><tig><term>Zeug</term><termNote type='administrativeStatus'>"
                    "deprecatedTerm-admn-sts</termNote></tig><ntig><termGrp><term>Güter</term></termGrp></ntig>"
                    "</langSet></termEntry></body></text></martif>"),
            std::vector<Term>({{"goods", "Güter"}}));
    }

    void aGlossaryForOtherLanguagesIsRefused() {
        QVERIFY_THROWS_EXCEPTION(Error, termsOf("a.csv", "en,fr\ngoods,biens\n"));
        QVERIFY_THROWS_EXCEPTION(Error, termsOf("a.tbx", "<tbx><langSec xml:lang='en'><term>a</term></langSec></tbx>"));
    }

    void savedTermsComeBack() {
        const std::vector<Term> terms{{"=sum", "a, \"b\""}, {"Acme", ""}};
        saveTerms(terms, "en", "de");
        QCOMPARE(savedTerms("en", "de"), terms);
        QVERIFY(savedTerms("en", "fr").empty());
        for (const char* to : {"zh-Hant-TW", "en-GB"}) {
            saveTerms(terms, "en", to);
            QCOMPARE(savedTerms("en", to), terms);
        }
    }
};

BEAMSCOPE_TEST(GlossaryTest)

} // namespace beamscope::glossary_test

#include "glossary_test.moc"
