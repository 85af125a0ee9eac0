#include "scripted_translation.h"
#include "tests/support/test.h"

namespace beamscope::markup_test {

using namespace test;

class MarkupTest : public QObject {
    Q_OBJECT
private slots:
    void htmlKeepsCodeAndTranslatesAttributes() {
        QCOMPARE(translated("a.html",
                            "<html lang=en><style>p { color: black }</style><script>if (a<b) say(\"Hi\")</script>\n"
                            "<p>Type <code>go on</code> to <b>start</b>.<p translate=no>Our team<p>We don&#39;t"
                            "<img src=a.png alt='A cat'> &amp; they do.<pre>as <b>it</b> is</pre>",
                            {{"Type <1 go on/> to <2>start</2>.", "Zum <2>Start</2> <1 go on/> tippen."},
                             {"A cat", "Tom's Katze"},
                             {"We don't<1/> & they do.", "Wir<1/> < sie."}}),
                 "<html lang=de><style>p { color: black }</style><script>if (a<b) say(\"Hi\")</script>\n"
                 "<p>Zum <b>Start</b> <code>go on</code> tippen.<p translate=no>Our team<p>Wir"
                 "<img src=a.png alt='Tom&#39;s Katze'> &lt; sie.<pre>as <b>it</b> is</pre>");
    }

    void linksOfAMenuAreNoSentence() {
        QCOMPARE(sourcesOf({"a.html", "<nav><a>Home</a> | <a>About us</a></nav><p>See <a>this</a> <a>page</a>.</p>"}),
                 QStringList({"Home", "About us", "See <1>this</1> <2>page</2>."}));
    }

    void aSentenceRunsOverALineBreakButAnAddressDoesNot() {
        QCOMPARE(translated("a.html", "<p>We will not<br>\nsell it.</p><p>Main Street<br>London</p>",
                            {{"We will not sell it.", "Wir verkaufen es nicht."},
                             {"Main Street", "Hauptstraße"},
                             {"London", "London"}}),
                 "<p>Wir verkaufen<br>\nes nicht.</p><p>Hauptstraße<br>London</p>");
    }

    void codesAreMendedWhateverWasTyped_data() {
        QTest::addColumn<QString>("typed");
        QTest::addColumn<QString>("written");
        QTest::newRow("swapped") << "</1>a<1> <2>b</2> <3/>c"
                                 << "<b>a</b> <i>b</i> <img>c";
        QTest::newRow("crossed") << "<1>a <2>b</1> c</2><3/>"
                                 << "<b>a <i>b</i></b> c<img>";
        QTest::newRow("deleted") << "a <1>b"
                                 << "a <b>b</b><i></i><img>";
        QTest::newRow("repeated") << "<1>a</1><3/> <1>b</1><3/><2>c</2>"
                                  << "<b>a</b><img> b<i>c</i>";
        QTest::newRow("invented") << "<1><2><3/>a</2></1> <9>"
                                  << "<b><i><img>a</i></b> &lt;9&gt;";
    }
    void codesAreMendedWhateverWasTyped() {
        QFETCH(QString, typed);
        QFETCH(QString, written);
        QCOMPARE(translated("a.html", "<b>One</b> <i>two</i> <img>three", {{"<1>One</1> <2>two</2> <3/>three", typed}}),
                 written);
    }

    void textThatLooksLikeACodeStaysText() {
        QCOMPARE(translated("a.html", "Press &lt;1&gt; <b>now</b>.",
                            {{"Press <1> <2>now</2>.", "<2>Jetzt</2> <1> drücken."}}),
                 "<b>Jetzt</b> &lt;1&gt; drücken.");
    }

    void anEncodingStaysWhileItCanHoldTheText() {
        const SourceFile page{"a.html", "<meta charset=windows-1252><p>Caf\xE9</p>"};
        QCOMPARE(translatedBy(page, {{"Café", "Süß"}}), "<meta charset=windows-1252><p>S\xFC\xDF</p>");
        QCOMPARE(translatedBy(page, {{"Café", "咖啡"}}), "<meta charset=UTF-8><p>咖啡</p>");
    }

    void markdownKeepsAllButItsProse() {
        const QString kept = "\r\n\r\n    make all\r\n\r\n```\r\nsay hello\r\n```\r\n\r\n[guide]: /a \"Guide\"\r\n";
        QCOMPARE(
            translated("a.md",
                       "---\r\ntitle: My garden\r\nlayout: post\r\n---\r\n> [!NOTE]\r\n> Read the [guide] and\r\n"
                       "> run `make` **now**.[^1]\r\n\r\n[^1]: Soon" +
                           kept,
                       {{"My garden", "Garten: meiner"},
                        {"Read the <1>guide</1> and run <2 make/> <3>now</3>.",
                         "Lies die <1>Hilfe</1> und starte <3>jetzt</3> <2 make/>."},
                        {"Soon", "Bald"}}),
            "---\r\ntitle: \"Garten: meiner\"\r\nlayout: post\r\n---\r\n> [!NOTE]\r\n> Lies die [Hilfe][guide] und\r\n"
            "> starte **jetzt** `make`.[^1]\r\n\r\n[^1]: Bald" +
                kept);
    }

    void aTranslationNeverBecomesMarkdown() {
        QCOMPARE(translated("a.md", "May first\n\n| Tea |\n|---|\n\nSee _this_ [one](a)\n",
                            {{"May first", "1. Mai *"},
                             {"Tea", "a|b"},
                             {"See <1>this</1> <2>one</2>", "Haus<1>tür </1>auf!<2>da</2>"}}),
                 "1\\. Mai \\*\n\n| a\\|b |\n|---|\n\nHaus*tür* auf\\![da](a)\n");
    }

    void linksToAHeadingKeepWorking() {
        QCOMPARE(translated("a.md", "[![Status](b.svg \"Tip\")](#known-faults)\n\n## Known faults\n",
                            {{"Status", "Stand"}, {"Tip", "Tipp"}, {"Known faults", "Fehler"}}),
                 "[![Stand](b.svg \"Tipp\")](#known-faults)\n\n## Fehler <a id=\"known-faults\"></a>\n");
    }

    void plainTextKeepsItsMarkAndLineEnds() {
        QCOMPARE(translatedBy({"a.txt", "\xEF\xBB\xBFOne. Two.\r\n\r\n- Three\r\n", {.to = "zh"}},
                              {{"One.", "一。"}, {"Two.", "二。"}, {"Three", "三"}}),
                 "\xEF\xBB\xBF一。二。\r\n\r\n- 三\r\n");
    }

    void storedSegmentsNeedNotBeTodays() {
        const SourceFile page{"a.html", "<p>One. Two.</p>"};
        QCOMPARE(writeTranslation(page, {{{0, 9}, "One. Two."}}, {"Beides."}), "<p>Beides.</p>");
        QVERIFY_THROWS_EXCEPTION(std::runtime_error, writeTranslation(page, {{{0, 4}, "Six."}}, {"Sechs."}));
    }

    void otherKindsAreRefusedByName() {
        QVERIFY(refusalOf({"a.xlsx", QByteArray("PK\3\4\0\0", 6)}).contains("Excel"));
        QVERIFY(refusalOf({"photo", QByteArray("\x89PNG\r\n\x1A\n\0\0\0\rIHDR", 16)}).contains("PNG"));
        QVERIFY(refusalOf({"a.rtf", "{\\rtf1 Hello}"}).contains(".rtf file"));
        QCOMPARE(sourcesOf({"a.rtf", "Hello", {.format = "text"}}), QStringList("Hello"));
        QCOMPARE(sourcesOf({"letter.en", "Hello"}), QStringList("Hello"));
    }

    void translationsAreNamedAfterTheirLanguage() {
        const auto nameOf = [](const QString& name) { return translatedName({name, {}, {.from = "en", .to = "de"}}); };
        QCOMPARE(nameOf("in/letter.docx"), "letter.de.docx");
        QCOMPARE(nameOf("en.json"), "de.json");
        QCOMPARE(nameOf("paper.pdf"), "paper.de.txt");
        QCOMPARE(nameOf("app.pot"), "app.de.po");
    }
};

BEAMSCOPE_TEST(MarkupTest)

} // namespace beamscope::markup_test

#include "markup_test.moc"
