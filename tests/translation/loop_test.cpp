#include "core/text/layout.h"
#include "core/translation/choices.h"
#include "core/translation/translator.h"
#include "recited_model.h"
#include "tests/support/test.h"

#include <QRandomGenerator>
#include <QXmlStreamReader>

namespace beamscope::loop_test {

using Answers = QHash<QString, QStringList>;

Translator translatorOf(Answers answers, const Quirks& quirks = {}) {
    Translator translator{{.model = std::make_shared<test::RecitedModel>(std::move(answers))},
                          {},
                          {.scoring = scoringNamed("base"), .beam = 3}};
    translator.engine.settings.quirks = quirks;
    return translator;
}

Translation translated(const Translator& translator, const QString& source) {
    const Segment segment = segmentAt(source, spanOf(source));
    Translation result;
    translateSegments(translator, {&segment, 1}, [&result](int, Translation done) { result = std::move(done); });
    return result;
}

class LoopTest : public QObject {
    Q_OBJECT
private slots:
    void takesASoundAnswerAsItIs() {
        const Translation result =
            translated(translatorOf({{"we sell bread", {"wir verkaufen Brot", "wir haben Brot"}}}), "we sell bread");
        QCOMPARE(result.text(), "wir verkaufen Brot");
        QVERIFY(result.mends.empty());
        QVERIFY(result.review.findings.empty());
    }

    void passesOverAHypothesisThatLosesACode() {
        const Translation result =
            translated(translatorOf({{"we greet X1", {"wir grüßen euch", "wir grüßen X1"}}}), "we greet {name}");
        QCOMPARE(result.text(), "wir grüßen {name}");
        QCOMPARE(result.mends.size(), 1);
        QCOMPARE(result.mends[0].cause.values[0], "code");
    }

    void mendsAQuantityByTheLeastDrasticMeans_data() {
        QTest::addColumn<Answers>("answers");
        QTest::addColumn<int>("masking");
        const QStringList wrong{"wir haben 48 Kühe"};
        QTest::newRow("another hypothesis") << Answers{{"we have 84 cows", wrong + QStringList{"wir haben 84 Kühe"}}}
                                            << static_cast<int>(Masking::StandIns);
        QTest::newRow("a stand-in") << Answers{{"we have 84 cows", wrong}, {"we have X1 cows", {"wir haben X1 Kühe"}}}
                                    << static_cast<int>(Masking::Numbers);
        QTest::newRow("a correction") << Answers{{"we have 84 cows", wrong},
                                                 {"we have X1 cows", {"wir haben viele Kühe"}}}
                                      << static_cast<int>(Masking::Corrected);
    }
    void mendsAQuantityByTheLeastDrasticMeans() {
        QFETCH(Answers, answers);
        QFETCH(int, masking);
        const Translation result = translated(translatorOf(answers), "we have 84 cows");
        QCOMPARE(result.text(), "wir haben 84 Kühe");
        QCOMPARE(static_cast<int>(result.passages.at(0).request.masking), masking);
        QCOMPARE(result.mends.at(0).span.of(result.text()), "84");
    }

    void usesAContextOnlyIfTheModelHasOne() {
        const Answers answers{{"we sell fresh bread today", {"we sell fresh bread today"}},
                              {"Note: we sell fresh bread today", {"Hinweis: wir verkaufen frisches Brot heute"}}};
        const Translation mended =
            translated(translatorOf(answers, {.leadIns = {"Note: "}}), "we sell fresh bread today");
        QCOMPARE(mended.text(), "wir verkaufen frisches Brot heute");
        QCOMPARE(mended.passages.at(0).modelSource, "Note: we sell fresh bread today");
        QCOMPARE(mended.review.targetWords.at(0).source.of(mended.source()), "we");

        const Translation left = translated(translatorOf(answers), "we sell fresh bread today");
        QCOMPARE(std::ranges::count(left.review.findings, FindingKind::Copy, &Finding::kind), 1);
    }

    void splitsWhatNoSearchMends() {
        const Translation result = translated(translatorOf({{"we sing, you dance", {"la la la la la la la la"}},
                                                            {"we sing", {"wir singen."}},
                                                            {"you dance", {"ihr tanzt"}}}),
                                              "we sing, you dance");
        QCOMPARE(result.text(), "wir singen, ihr tanzt");
        QCOMPARE(result.passages.size(), 2);
    }

    void keepsTheSourceIfNothingWorks() {
        Translator translator = translatorOf({{"we sing", {"la la la la la la la la"}}});
        translator.options.beam = 1;
        translator.without = {"no-repeats"};
        const Translation result = translated(translator, "we sing");
        QCOMPARE(result.text(), "we sing");
        QCOMPARE(result.review.findings.at(0).cause.code, "untranslatable");
    }

    void writesAnEllipsisOnceAmongCapitals() {
        const Translator translator = translatorOf({{"Please wait…", {"bitte warten ..."}}});
        QCOMPARE(translated(translator, "PLEASE WAIT…").text(), "BITTE WARTEN …");
    }

    void completesWithATagWhoseLikeWasTyped() {
        const QString source = "<b>red</b> and <b>green</b>";
        Completer completer(translatorOf({{"red and green", {"rot und grün"}}}), segmentAt(source, spanOf(source)));
        const QString rest = completer.complete("<b>rot</b> und ");
        QVERIFY2(rest.count("<b>") == 1 && rest.count("</b>") == 1, qPrintable(rest));
    }

    void linksWordsThroughTwoLegs() {
        Translator translator = translatorOf({{"we greet X1", {"aa bb X1"}}});
        translator.engine.onward = std::make_shared<Engine>(translatorOf({{"aa bb X1", {"cc dddd X1"}}}).engine);
        const Translation result = translated(translator, "we greet {name}");
        QCOMPARE(result.text(), "cc dddd {name}");
        QCOMPARE(result.wordAt(4)->source.of(result.source()), "greet");
        QCOMPARE(result.passageAt(0, true)->modelSource, "we greet X1");
        QCOMPARE(result.passageAt(0, false)->modelSource, "aa bb X1");
    }

    void keepsEveryTagAndItsNestingWhateverTheModelWrites() {
        const QStringList words{"red", "green", "blue", "grey", "pink", "brown"};
        QRandomGenerator random(3);
        for (int round = 0; round < 150; ++round) {
            QStringList marked;
            QStringList open;
            for (const QString& word : words) {
                QString text = word;
                while (random.bounded(3) == 0) {
                    open << QString("t%1").arg(random.bounded(100));
                    text.insert(text.size() - word.size(), '<' + open.back() + '>');
                }
                while (!open.isEmpty() && (word == words.back() || random.bounded(2) == 0))
                    text += "</" + open.takeLast() + '>';
                marked << text + (random.bounded(8) == 0 ? "<x/>" : "");
            }
            const QString answer = QStringList{"eins", "rot", "Haus", "gelb", "Baum", "lila", "Weg", "See"}
                                       .mid(1, random.bounded(1, 8))
                                       .join(' ');
            const QString source = marked.join(' ');
            const QString text = translated(translatorOf({{words.join(' '), {answer}}}), source).text();
            QXmlStreamReader xml("<all>" + text + "</all>");
            while (!xml.atEnd())
                xml.readNext();
            QVERIFY2(!xml.hasError() && text.count('<') == source.count('<'), qPrintable(source + " → " + text));
        }
    }
};

BEAMSCOPE_TEST(LoopTest)

} // namespace beamscope::loop_test

#include "loop_test.moc"
