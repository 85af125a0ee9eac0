#include "core/translation/code_placement.h"

#include "core/text/inline_codes.h"
#include "core/text/words.h"
#include "tests/support/test.h"

namespace beamscope::code_placement_test {

/// `links` has, for each word of the target, the word of the source that it draws on. Of those that draw on one word,
/// the longest does so most.
QString placed(const QString& source, const QString& target, const std::vector<int>& links) {
    const Segment segment{.source = source, .codes = findCodes(source)};
    Review review{source, target};
    for (const Span word : findWords(blanked(source, segment.codes)))
        review.sourceWords.push_back({word});
    for (auto link = links.begin(); const Span word : findWords(target)) {
        SourceWord& drawnOn = review.sourceWords[*link++];
        review.targetWords.push_back({word, drawnOn.span});
        drawnOn.target = word.length() > drawnOn.target.length() ? word : drawnOn.target;
    }
    return withLostMarkup(segment, review);
}

class CodePlacementTest : public QObject {
    Q_OBJECT
private slots:
    void pairsFollowTheirWords() {
        QCOMPARE(placed("We <1>sell</1> a <2>red <3>car</3></2>.", "Ein rotes Auto verkaufen wir.", {2, 3, 4, 1, 0, 5}),
                 "Ein <2>rotes <3>Auto</3></2> <1>verkaufen</1> wir.");
    }

    void anArticleThatTheSourceLacksStaysOutside() {
        QCOMPARE(placed("We fear <1>costs</1>", "Nous craignons les coûts", {0, 1, 2, 2}),
                 "Nous craignons les <1>coûts</1>");
        QCOMPARE(placed("We fear <1>inflation</1>", "Nous craignons l’inflation", {0, 1, 2}),
                 "Nous craignons l’<1>inflation</1>");
        QCOMPARE(placed("We fear <1>the inflation</1>", "Nous craignons l’inflation", {0, 1, 3}),
                 "Nous craignons <1>l’inflation</1>");
    }

    void aWordMayBecomeSeveral() {
        QCOMPARE(placed("Der <1>Arbeitsmarkt</1> wächst", "The labour market grows", {0, 1, 1, 2}),
                 "The <1>labour market</1> grows");
    }
};

BEAMSCOPE_TEST(CodePlacementTest)

} // namespace beamscope::code_placement_test

#include "code_placement_test.moc"
