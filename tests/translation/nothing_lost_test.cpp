#include "core/text/text_file.h"
#include "core/translation/choices.h"
#include "core/translation/text_translation.h"
#include "tests/support/models.h"
#include "tests/support/test.h"

#include <QRandomGenerator>
#include <QRegularExpression>

namespace beamscope::nothing_lost_test {

Translator translatorFor(const QString& name = test::kHubModel) {
    const Engine& engine = *test::engineNamed(name);
    return {engine, engine.settings.attention, engine.settings.defaults()};
}

QString german(const QString& text) {
    return translateText(translatorFor(), text);
}

class NothingLostTest : public QObject {
    Q_OBJECT
private slots:
    void translatesEveryKind_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("pattern"); // of the whole translation
        const auto row = [](const char* kind, const char* text, const char* pattern) {
            QTest::newRow(kind) << QString(text) << QString(pattern);
        };
        row("many sentences", "The shop was shut. It began to snow. A dog barked. We went home. The fire was out.",
            R"([^.]+\. [^.]*[Ss]chnee[^.]*\. [^.]*Hund[^.]*\. [^.]*Hause[^.]*\. [^.]*Feuer[^.]*\.)");
        row("greeting", "Good evening, friends. Doctor, the patient is awake.", R"(Guten Abend.*Patient.*)");
        row("emoji", "🌞 The sun is out 🐝 and the garden is full. 👩🏽‍🌾 Come and see 🇩🇪",
            R"(🌞 .*Sonne.* 🐝 .*Garten.*\. 👩🏽‍🌾 .*[Kk]omm.* 🇩🇪)");
        row("one word", "rarely", R"(\w+( \w+)?)");
        row("menu", "NEWS\n\t\nTRAVEL\nMUSIC\n\nHELP\n", R"(\p{Lu}+\n\t\n\p{Lu}+\nMUSIK\n\nHILFE\n)");
        row("capitals", "THE STREET IS CLOSED TODAY!", R"(DIE STRASSE IST HEUTE GESCHLOSSEN!)");
        row("codes", "Your ticket is QZ-88410-7731 and the key is 9f86d081884c.",
            R"(Ihr.* QZ-88410-7731 .* 9f86d081884c.*)");
        row("numbers", "We sold 48213 boxes for 7.25 dollars in 1987.",
            R"((?=.*48\.?213)(?=.*7[.,]25)(?=.*1987).*Dollar.*)");
        row("addresses", "Write to ann_b@example.net or read http://example.net/a%20b?x=1&y=~2#top.",
            R"(Schreib.* ann_b@example\.net .* http://example\.net/a%20b\?x=1&y=~2#top\b.*)");
        row("unknown letters", "Prof. Ørsted showed Ms. Şahin the sign 出口 in Łódź ± 2 days ago.",
            R"((?=.*Ørsted)(?=.*Şahin)(?=.*出口)(?=.*Łódź)(?=.*±)[^\n]*zeig[^\n]*)");
        row("placeholders", "Dear {user}, %d files in ${dir} were deleted.", R"(.*\{user\}.*%d Dateien.*\$\{dir\}.*)");
        row("tags", "<p>The <b>red</b> car is <a href=\"/x.html\">fast</a>.</p>",
            R"(<p>D\w+ <b>rote</b> Auto ist <a href="/x\.html">schnell</a>\.</p>)");
        row("wrapped", "The library will remain\r\nopen until the last\r\nreader has gone.",
            R"(Die Bibliothek[^\n.]{0,20}(\r\n[^\n.]{1,24}){1,4}\.)");
        row("list", "Bring these:\n  1. a warm coat\n  2. two candles\n",
            R"([^\n]+\n  1\. [^\n]+\n  2\. zwei Kerzen\n)");
        row("footnotes", "The mill burned in 1820.[7] It was built again[8] in stone.[9][10]",
            R"([^.]+1820[^.]*\.\[7\] [^.]+\[8\][^.]*\.\[9\]\[10\])");
        row("recited text", "The tram was slow. The toilet was locked. It was noisy.",
            R"(Die Straßenbahn \w+ langsam\. Die Toilette [^.]+\. Es \w+ laut\.)");
        row("recited text, long", "Lovely garden, but the room was tiny and the breakfast was awful.",
            R"(.*Garten.*Zimmer.*klein.*Frühstück.*)");
        row("copied text", "Dear [NAME], your parcel <PARCEL_ID> arrives on {{date}}; ask $agent.",
            R"(\w.* \[NAME\], Ihr .*<PARCEL_ID>.*\{\{date\}\}.*\$agent.*)");
        row("a label", "Summary: the cat sleeps all day.", R"(\w+: .*Katze.*)");
        row("a label that is a prompt", "summarize: we sold more bikes this year", R"(\w+: .*Fahrräder.*)");
        row("a label that names a language", "translate English to French: the dog is big", R"(.*Hund.*)");
        row("some capitals", "This is VERY IMPORTANT for NATO.", R"(D\w+ ist (?=.*SEHR WICHTIG)(?=.*für die NATO).*)");
        row("signs", "It weighs 2,345.75 kg and costs $8,199.99, or 12% more at -7 degrees.",
            R"(.*2\.345,75 kg.*8\.199,99.*12 ?%.*-7 Grad.*)");
        row("wrapped before names", "We will meet in\nLondon on Monday and\nParis on Friday.",
            R"(Wir [^.]*London[^.]*Paris[^.]*\.)");
        row("a name's possessive", "Janáček's opera is long…", R"(.*Janáček.* lang…)");
        row("one word in capitals", "Leave the WINDOW open.", R"(.*FENSTER.*)");
        row("an acronym that is a word", "The SWIFT code is missing.", R"(.*SWIFT.*)");
        row("an acronym alone", "IT\n\nUS", R"(IT\n\n(US|USA))");
        row("invisible characters", "The kit\u00ADchen is cl\u200Be\u2060an.\u200E",
            R"(Die Küche ist sauber\.\x{200E}?)");
        row("spaces of other kinds", "We\u00A0open\u2009at 6\u202Fp.m. today.", R"(.*(18|6 Uhr abends).*)");
        row("line ends of other kinds", "Good morning\vThe house is small\u2028Thank you\r\n",
            R"(Gute. Morgen\x{B}Das Haus ist klein\x{2028}\w[^\n]+\r\n)");
        row("comparisons", "We see that a<b and the value b>c is large.", R"(.*a<b und .*b>c.*)");
        row("a message with plurals", "{n, plural, one {# new file} other {# new files}}",
            R"(\{n, plural, one \{# neue \w+\} other \{# neue \w+\}\})");
        row("another script", "Мы живём в большом старом доме у реки.", "Мы живём в большом старом доме у реки\\.");
        row("the target language", "He wrote this. Ich komme morgen nicht, weil mein Auto kaputt ist.",
            R"(Er .*\. Ich komme morgen nicht, weil mein Auto kaputt ist\.)");
        row("names alone", "- Grace Field\n- Oak Tree Holdings Ltd.\n- 4 Mill Lane\n- Annual Report",
            R"(- Grace Field\n- Oak Tree Holdings Ltd\.\n- 4 Mill Lane\n- Jahres\w+)");
        row("a letter's formulas", "Dear Sirs,\nThe regards of the jury were cold.\nWarm regards,\nAnn",
            R"(Sehr geehrte Damen und Herren,\n[^\n]*Jury[^\n]*\nViele Grüße,\nAnn)");
        row("salutations with a name or an office",
            "Dear Mr. Fisher,\n\nDear Mrs Okafor,\n\nDear Mr President,\n\nHello Baker,",
            R"(Sehr geehrter Herr Fisher,\n\nSehr geehrte Frau Okafor,\n\nSehr geehrter Herr Präsident.\n\nHallo .*)");
        row("a number in words", "She bought ninety-three books.", R"(.*(93|dreiundneunzig).*)");
        row("a unit", "The wall is 40 feet long.", R"(.*40 (Fuß|ft).*)");
        row("a count", "%d files were copied.", R"((?!.*%d-).*%d Dateien.*)");
        row("letters that the model lacks, within a sentence", "There was nothing the doctors could do.",
            R"(.*Ärzte.*)");
        row("an odd short sentence", "She went ballistic.", R"(Sie .*)");
        row("midnight", "The train leaves at 12 a.m. on Friday.",
            R"((?=.*(\b0?0|24)([.:]00)? Uhr|.*Mitternacht).*Freitag.*)");
        row("a letter that the model cannot write", "Austria is a small country.", R"(Österreich ist .*)");
    }
    void translatesEveryKind() {
        REQUIRE_HUB_MODEL();
        QFETCH(QString, text);
        QFETCH(QString, pattern);
        const QString result = german(text);
        const QRegularExpression whole(QRegularExpression::anchoredPattern(pattern),
                                       QRegularExpression::UseUnicodePropertiesOption);
        QVERIFY2(result.contains(whole), qPrintable(result));
    }

    void returnsLinesWithoutWordsAsTheyAre() {
        REQUIRE_HUB_MODEL();
        const QString text = "  \t\n---\n3\n4.5 %\n🎈🎈\nhttps://example.com/a\n{x} <br/>\nB\n出口\n\n";
        QCOMPARE(german(text), text);
    }

    void translatesAnEndlessSentenceToItsEnd() {
        REQUIRE_HUB_MODEL();
        const QString result = german(QString("the river ran under the bridge and ").repeated(70) + "the cat slept");
        QCOMPARE(result.count("Brücke"), 70);
        QVERIFY2(result.right(30).contains("Katze"), qPrintable(result.right(30)));
    }

    void marksWhereItAskedAgainAndOffersChoicesThere() {
        REQUIRE_HUB_MODEL();
        Translation translation;
        translateSegments(translatorFor(), findLayout("🥶 My room was cold.").segments,
                          [&](int, Translation done) { translation = std::move(done); });
        const Review& whole = translation.review;
        QVERIFY2(whole.target.startsWith("🥶 Mein Zimmer "), qPrintable(whole.target));
        QCOMPARE(translation.mends.size(), 1);
        QCOMPARE(whole.sourceWords.front().span.of(whole.source), "My");
        QCOMPARE(whole.targetWords.at(1).source.of(whole.source), "room");
        const std::vector<Choice> choices = findChoices(translatorFor(), findLayout(whole.source).segments[0],
                                                        whole.target, whole.target.indexOf("Zimmer"), 3);
        QVERIFY(!choices.empty());
        QVERIFY(choices.front().translation.text().startsWith("🥶 Mein " + choices.front().word));
    }

    void keepsEveryChineseClauseAndDoesNotLoop() {
        const auto english = [](const QString& text) { return translateText(translatorFor(kTeachingModel), text); };
        const QString clauses = english("他打开门，看见一只猫，然后笑了。");
        QVERIFY2(clauses.contains(QRegularExpression("door.*cat.*(laugh|smil)")), qPrintable(clauses));
        const QString wail = english("啊啊啊啊啊啊啊啊 我的钱包不见了");
        QVERIFY2(wail.contains("wallet") && wail.count(' ') < 14, qPrintable(wail));
        const QString song = english("★☆今天天气真好(*^_^*)我们去公园吧♪");
        QVERIFY2(song.contains(QRegularExpression(R"(^★☆\w.*\(\*\^_\^\*\) .*park.*♪$)")), qPrintable(song));
    }

    /// Also with a model that can copy nothing and knows no English.
    void carriesOverWhateverIsMixedIn() {
        REQUIRE_HUB_MODEL();
        const QStringList kept{"🎉",   "{n}", "<i>", "</i>", "https://example.org/?q=1", "Łódź", "AB-993311",
                               "[3]", "~",   "½",   "7741"};
        for (const auto& [name, words] :
             {std::pair(test::kHubModel, QStringList{"we", "saw", "the old town", "and", "left,", "TODAY"}),
              std::pair(kTeachingModel, QStringList{"我们", "喜欢", "这本书", "和", "你，", "今天"})}) {
            if (test::engineNamed(name) == nullptr)
                continue;
            QRandomGenerator random(5);
            QStringList sources;
            for (int i = 0; i < 16; ++i) {
                QString source = words[random.bounded(words.size())];
                for (int k = random.bounded(2, 9); k > 0; --k)
                    source += ' ' + (random.bounded(2) == 0 ? kept[random.bounded(kept.size())]
                                                            : words[random.bounded(words.size())]);
                sources << source;
            }
            std::vector<Translation> results(sources.size());
            std::vector<Segment> segments;
            for (const QString& source : sources)
                segments.push_back(segmentAt(source, spanOf(source)));
            translateSegments(translatorFor(name), segments,
                              [&](int index, Translation done) { results[index] = std::move(done); });
            for (int i = 0; i < sources.size(); ++i) {
                QCOMPARE(results[i].source(), sources[i]);
                const QString text = results[i].text();
                for (const QString& item : kept)
                    QVERIFY2(QString(text).replace("7.741", "7741").count(item) == sources[i].count(item),
                             qPrintable(sources[i] + " → " + text));
                QVERIFY2(!text.contains(QRegularExpression(R"(X\d|<unk>|⁇)")), qPrintable(text));
            }
        }
    }

    void completesWhateverWasTyped() {
        REQUIRE_HUB_MODEL();
        Completer completer(translatorFor(), findLayout("The old house of {owner} is very small 🏠.").segments[0]);
        QCOMPARE(completer.complete("Das alte Haus von {owner} ist "), "sehr klein 🏠.");
        QCOMPARE(completer.complete("Das alte Haus von {owner} ist sehr kl"), "ein 🏠.");
        QVERIFY(completer.complete("Das alte Geb").startsWith("äude "));
        QVERIFY(completer.complete("Ölige Häuser").contains("{owner}"));
    }

    void checksTypedTextAndLeavesItAlone() {
        REQUIRE_HUB_MODEL();
        const Segment segment = findLayout("Send 40 boxes to {name}.").segments[0];
        QVERIFY(reviewTyped(translatorFor(), segment, "Senden Sie 40 Kartons an {name}.").review.findings.empty());
        const Translation wrong = reviewTyped(translatorFor(), segment, "Senden Sie 45 Kartons.");
        QCOMPARE(wrong.text(), "Senden Sie 45 Kartons.");
        for (const FindingKind kind : {FindingKind::Number, FindingKind::Code})
            QCOMPARE(std::ranges::count(wrong.review.findings, kind, &Finding::kind), 1);
    }

    void offersOtherWordsThatKeepTheRest() {
        REQUIRE_HUB_MODEL();
        const QString source = "The car of {owner} is big. 🚗";
        const QString first = german(source);
        const std::vector<Choice> choices =
            findChoices(translatorFor(), segmentAt(source, spanOf(source)), first, 5, 4);
        QVERIFY(choices.size() >= 2);
        for (const Choice& choice : choices) {
            const QString text = choice.translation.text();
            QVERIFY2(text.startsWith(first.left(4) + choice.word) && text.contains("{owner}") && text.endsWith(" 🚗"),
                     qPrintable(text));
        }
    }
};

BEAMSCOPE_TEST(NothingLostTest)

} // namespace beamscope::nothing_lost_test

#include "nothing_lost_test.moc"
