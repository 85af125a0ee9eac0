#include "core/text/inline_codes.h"
#include "core/text/layout.h"
#include "core/text/layout_writer.h"
#include "core/text/phrases.h"
#include "core/text/rewrite.h"
#include "core/text/sentences.h"
#include "tests/support/test.h"

#include <QRandomGenerator>

namespace beamscope::layout_test {

/// The text with each segment in ‹ ›.
QString bracketed(const QString& text, LineBreaks breaks = LineBreaks::Auto, const QString& language = "en") {
    const Layout layout = findLayout(text, {language, breaks});
    QString result;
    for (const Segment& segment : layout.segments)
        result += segment.gap + "‹" + segment.source + "›";
    return result + layout.tail;
}

QString unbracketed(QString text) {
    return text.remove(u'‹').remove(u'›');
}

class LayoutTest : public QObject {
    Q_OBJECT
private slots:
    void findsSegments_data() {
        QTest::addColumn<QString>("expected");
        for (const char* text : {
                 "‹It rained.› ‹Did it stop?› ‹No!›",
                 "‹Dr. Lee met Mrs. Ray and Prof. J. K. Novak at St. Mary's.› ‹They talked.›",
                 "‹He moved to the U.S.› ‹Then he left the U.S. Army, e.g. for pay.›",
                 "‹See Fig. 3 on p. 12.› ‹It costs 3.50 euros, i.e. The Times is dearer.›",
                 "‹I said no.› ‹She left.›",
                 "‹It sank.[1]› ‹It was raised.[2][3]› ‹It sank again.[citation needed]›",
                 "‹\"Stop!\" she said.› ‹\"Why?\"› ‹They knew (or cared).› ‹Well... maybe.›",
                 "‹\"Why?\" I asked myself.› ‹\"Run!\" Mr. Lee shouted.› ‹\"Where?\"› ‹He said, \"There.\"›",
                 "‹I am 41.› ‹Ann is 9.› ‹They read about DNA.› ‹Tests followed.›",
                 "‹It is cold.\u200B›\u00A0‹Come in.›\u2003‹Sit down.›",
                 "‹One›\v‹two lines›\f‹and three›\u2028‹or four›\r‹Five›\r\n‹six›\u0085",
                 "‹यह घर है।› ‹वह छोटा है।›",
                 "‹هل أنت هنا؟› ‹نعم.›",
                 "‹No file.›\\n‹Try again.›",
                 "{n, plural, one {‹# new file›} other {‹# new files›}}",
                 "‹星期二～星期四休息。›",
                 "‹Oak Furniture Ltd.›\n‹4 Mill Lane, York YO1›\n‹Phone: 01904 555 010›\nann@oak.example",
                 "‹I ❤️ Lisbon›",
                 "‹>>fra<< Hello.›",
                 "‹hi there.› ‹how are you?› ‹fine›",
                 "‹下雨了。›‹他说：“走吧！”›‹好吗？›",
                 "‹Go to https://example.com/a.B?c=D. now or run `make. Then` first.›",
                 "‹We won 🎉› ‹Come over›",
                 "  - ‹first item›\n  - ‹second item›\n\n\n1. ‹One.›\n2) ‹Two.›\n",
                 "# ‹A title›\n‹and a line.›\n> ‹Quoted.›\n",
                 "‹Name›\t‹Price›\n| ‹tea› | 3 |\n|---|---|\n",
                 "<ul><li>‹Red›</li><li>‹A <b>dark</b> blue›</li></ul>",
                 "‹Run this:›\n```\nmake all. Now\n\nexit\n```\n‹Done.›",
                 " \t\n42\n* * *\n3.14\n",
                 "‹Things to buy today›\n‹apples›\n‹rye bread›\n‹milk›",
                 "‹Storm closes the coast road›\n‹The road was shut on Monday.›\n‹It opens again today.›",
                 "‹what a lovely morning it is›\n‹the trains are late again.›",
                 "‹It sank.[1]›‹The crew swam.›‹Nobody drowned.›",
                 "‹Sign in›\n‹Welcome to the club.›",
                 "‹IMPORTANT SAFETY NOTICE›\n‹DO NOT OPEN THIS DOOR.›",
                 "‹Dear Anna,›\n‹Thanks for the parcel.›\n‹Best wishes,›\n‹Tom›",
                 "‹我今天很忙›\n‹他明天要去北京看朋友。›",
             })
            QTest::newRow(QByteArray(text).simplified()) << QString(text);
    }
    void findsSegments() {
        QFETCH(QString, expected);
        QCOMPARE(bracketed(unbracketed(expected)), expected);
    }

    void knowsEachLanguagesOwnAbbreviations() {
        for (const auto& [language, expected] :
             {std::pair("de", "‹Er kam am 3. Oktober, z. B. mit Dr. Lang.› ‹„Gut.“› ‹Es regnete.›"),
              std::pair("ro", "‹Dna. Pop a venit.› ‹Plouă.›"), std::pair("fr", "‹« Mme. Roy est là. »› ‹Il pleut.›"),
              std::pair("en", "‹It is DNA.› ‹Pop came.›")})
            QCOMPARE(bracketed(unbracketed(expected), LineBreaks::Auto, language), expected);
    }

    void keepsTheHyphenOfAnAddressAtALinesEnd() {
        QCOMPARE(
            bracketed("You can find the form at example.org/new-\nforms or you can write to our team at "
                      "help-\ndesk@example.org."),
            "‹You can find the form at example.org/new-forms or you can write to our team at help-desk@example.org.›");
    }

    void wrapsATranslationAsItsSourceWas() {
        const Layout layout =
            findLayout("> The bakery opens later when\r\n> the oven is cold. It is\r\n> warm today.\r\n", {"en"});
        LayoutWriter writer;
        QString written;
        for (const Segment& segment : layout.segments)
            written += writer.add(segment.gap, segment.source.toUpper().replace(' ', "x "), segment.wrap);
        QCOMPARE(written + layout.tail,
                 "> THEx BAKERYx OPENSx LATERx\r\n> WHENx THEx OVENx ISx COLD.\r\n> ITx ISx WARMx TODAY.\r\n");
    }

    void readsASentenceWholeAcrossAPageNumber() {
        const QString page = "The ship was built in a yard that has\nsince been closed by the har-";
        for (const QString turn : {"\n\n7\nThe Old Port\n\n", "\n\n- 7 -\n\n", "\n\nPage 7 of 9\n\f"}) {
            const QString text = page + turn + "bour board. It sank.\n";
            QCOMPARE(bracketed(text),
                     "‹The ship was built in a yard that has since been closed by the harbour board.›" + turn +
                         "‹It sank.›\n");
            for (int end = 0; end < text.size() - 1; ++end)
                QCOMPARE(settledLength(text.left(end), {"en"}), 0);
        }
        QCOMPARE(findLayout(page + "\n\nThe Old Port\n\nbour board.\n", {"en"}).segments.size(), 3);
    }

    void givesTheSameLayoutHoweverATextArrives() {
        const QStringList lines{"",
                                "It rained all day long.",
                                "We stayed at home with Dr.",
                                "Lee and read the news",
                                "of the day to the end.",
                                "```",
                                "- a list item that goes",
                                "Short",
                                "\n12\n",
                                "and then it went on for a long while",
                                "> A quoted line of the"};
        QRandomGenerator random(2);
        int settledEarly = 0;
        for (int round = 0; round < 300; ++round) {
            QString whole;
            QString pending;
            QString streamed;
            for (int i = random.bounded(10); i > 0; --i) {
                const QString line = lines[random.bounded(lines.size())] + '\n';
                whole += line;
                pending += line;
                const int length = settledLength(pending, {"en"});
                streamed += bracketed(pending.left(length));
                pending.remove(0, length);
                settledEarly += length > 1 ? 1 : 0;
            }
            QCOMPARE(streamed + bracketed(pending), bracketed(whole));
        }
        QCOMPARE_GT(settledEarly, 100);
    }

    void joinsWrappedProse() {
        QCOMPARE(bracketed("The bakery opens\nlater when the oven\nneeds cleaning."),
                 "‹The bakery opens later when the oven needs cleaning.›");
        QCOMPARE(
            bracketed(
                "Last spring we took the slow train to\nVienna and stayed with an old friend.\n"
                "She showed us a garden that was aban-\ndoned long ago by a famous and well-\nknown painter.\n\nEnd"),
            "‹Last spring we took the slow train to Vienna and stayed with an old friend.› "
            "‹She showed us a garden that was abandoned long ago by a famous and well-known painter.›\n\n‹End›");
        QCOMPARE(bracketed("- Bring a coat, because the\n  evenings are cold.\n- Bring boots."),
                 "- ‹Bring a coat, because the evenings are cold.›\n- ‹Bring boots.›");
        for (QString text : {"The letter arrived on\nTuesday morning.",
                             "the pool will remain\nclosed while the roof\nis being mended.",
                             "THIS TOY IS SOLD WITHOUT\nBATTERIES AND MUST NOT\nBE LEFT IN THE RAIN."}) {
            const QString found = bracketed(text);
            QCOMPARE(found, "‹" + text.replace('\n', ' ') + "›");
        }
        QCOMPARE(bracketed("> Could you send me the\n> report by Friday?"),
                 "> ‹Could you send me the report by Friday?›");
        QCOMPARE(bracketed("我们昨天下午一起去了城里的图\n书馆看书。"), "‹我们昨天下午一起去了城里的图书馆看书。›");
        QCOMPARE(bracketed("The bakery opens\nlater today.", LineBreaks::Keep), "‹The bakery opens›\n‹later today.›");
    }

    void keepsEveryCharacterOfAnyText() {
        const QStringList bits{"word", "The", " ",   " ",  "\n", ". ",  "?",
                               "- ",   "1. ", "\t",  "好", "。", "🎉",   "<p>",
                               "```",  "Dr.", "[1]", "\"", "> ", " | ", "a long run of words",
                               "-\n"};
        QRandomGenerator random(1);
        for (int round = 0; round < 1500; ++round) {
            QString text;
            for (int i = random.bounded(30); i > 0; --i)
                text += bits[random.bounded(bits.size())];
            QCOMPARE(unbracketed(bracketed(text, LineBreaks::Keep)), text);
            const auto solid = [](QString of) {
                return of.remove(' ').remove('\n').remove('\t').remove('-').remove('>');
            };
            QCOMPARE(solid(unbracketed(bracketed(text))), solid(text));
        }
    }

    void cutsLongSentencesAtPhraseEnds() {
        const auto parts = [](const QString& text, const std::vector<Span>& spans) {
            QStringList list;
            for (const Span span : spans)
                list << span.of(text);
            return list.join('|');
        };
        const QString text = "When the tide went out, we walked to the island and we ate our lunch on the rocks.";
        QCOMPARE(parts(text, splitAtPhraseEnds(text, 36, "en")),
                 "When the tide went out, |we walked to the island |and we ate our lunch on the rocks.");
        QCOMPARE(parts("他来了，我们就走。", splitInTwo("他来了，我们就走。")), "他来了，|我们就走。");
        QCOMPARE(parts("你很高 她很累 我 不 去", findClauses("你很高 她很累 我 不 去")), "你很高 |她很累 我 不 去");
        QCOMPARE(parts("Hello.", splitInTwo("Hello.")), "Hello.");
        QCOMPARE(splitAtPhraseEnds(QString(1000, 'a'), 100).size(), 10);
    }

    void findsWhatMustBeKept_data() {
        QTest::addColumn<QString>("expected");
        for (const char* text : {
                 "See ‹https://example.com/a_(b)?c=1&d=2›, or (‹www.example.org/x›).",
                 "Mail ‹ann.lee+x@mail.example.com›. Open ‹notes_2.txt› or ‹example.com›.",
                 "In ‹/usr/local/bin› or ‹C:\\Temp\\a.txt›, and/or elsewhere.",
                 "Hi ‹{name}›, ‹{{count}}› of ‹%d› (‹%1$s›, ‹%2›, ‹${HOME}›), 5% of 20%.",
                 "‹<a href=\"x y\">›Go‹</a>› ‹&amp;› ‹**›stay‹**›, a < b > c",
                 "Ref ‹AB-12345-Z›, ‹3fa85f64›, ‹v2.10.3›, ‹2031-04-05› and ‹+44 20 7946 0000›.",
                 "The 21st A380 flew a 19-year-old 1,200 km in the mid-1990s for $3.5 million.",
                 "Ask ‹@ann› about ‹#rain›, ‹max_size›, ‹`rm -r`›, ‹--force› and ‹=1+1›.",
                 "For ‹[NAME]›, ‹<USER_ID>› and ‹$total›, ‹_›read‹_› ‹maxSize› at ‹example.travel/faq›: $1,200.50.",
                 "If ‹a<b› and the rest of ‹b>c› is so, 2 * 3 is ‹*›six‹*›: ‹[›proof‹](https://example.org/p)›",
                 "Yes‹👩🏽‍🚀🇩🇪› no ‹:)› ‹(^_^)›‹♪♪› 20 °C‹[2]›",
             })
            QTest::newRow(text) << QString(text);
    }
    void findsWhatMustBeKept() {
        QFETCH(QString, expected);
        const QString text = unbracketed(expected);
        std::vector<Replacement> marks;
        for (const InlineCode& kept : findCodes(text))
            marks.push_back({kept.span, "‹" + kept.span.of(text) + "›"});
        QCOMPARE(Rewrite(text, marks).text(), expected);
    }

    void locatesACodeThatIsPartOfAnother() {
        const Segment segment{.source = "%1 of %12", .codes = findCodes("%1 of %12")};
        const std::vector<std::pair<int, Span>> expected{{1, Span{0, 3}}, {0, Span{5, 7}}};
        QVERIFY(locateCodes(segment, "%12: %1") == expected);
    }

    void mapsSpansThroughARewrite() {
        const Rewrite rewrite("a long b c", {{{2, 6}, "X"}, {{9, 9}, "new "}});
        QCOMPARE(rewrite.text(), "a X b new c");
        QCOMPARE(rewrite.forward({3, 4}).of(rewrite.text()), "X");
        QCOMPARE(rewrite.forward({9, 10}).of(rewrite.text()), "c");
        QCOMPARE(rewrite.backward({2, 5}), (Span{2, 8}));
    }
};

BEAMSCOPE_TEST(LayoutTest)

} // namespace beamscope::layout_test

#include "layout_test.moc"
