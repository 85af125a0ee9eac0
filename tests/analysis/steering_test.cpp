#include "core/analysis/steering.h"

#include "core/search/decoding.h"
#include "spelling_model.h"
#include "tests/support/test.h"

#include <QRegularExpression>

#include <set>

namespace beamscope::steering_test {

using test::SpellingModel;

class SteeringTest : public QObject {
    Q_OBJECT

    /// How many hypotheses of the last beam hold the words, over many models.
    static int occurrences(const QString& words, const Steering& steering) {
        const QRegularExpression whole("\\b" + words + "\\b", QRegularExpression::CaseInsensitiveOption);
        int count = 0;
        for (unsigned seed = 0; seed < 60; ++seed) {
            const SpellingModel model(seed);
            const SearchOptions options{.scoring = scoringNamed("ln"), .beam = 20, .lnWeight = 2};
            const Trace trace = search(model.sentence().tree, options, constraintsFor(model, steering));
            for (const Hypothesis& hypothesis : trace.hypotheses(trace.lastStep()))
                count += model.text(hypothesis.tokens).contains(whole) ? 1 : 0;
        }
        return count;
    }

private slots:
    void bansGoBySpelling() {
        for (const QString ban : {"cat", "cats", "the cat", "AT"}) {
            QVERIFY(occurrences(ban, {}) > 0);
            QCOMPARE(occurrences(ban, {.bans = {ban, " "}}), 0);
        }
        // Words that merely hold the banned letters stay open.
        QVERIFY(occurrences("sat", {.bans = {"at", "sa"}}) > 0);
    }

    void noRunComesTwice() {
        const SpellingModel model(0);
        const auto loop = [](const std::vector<Token>& prefix) {
            return test::Script{{{prefix.size() % 2 == 0 ? 1 : 2, -0.01F}, {test::kScriptedEnd, -9}}, {1}};
        };
        const SearchOptions greedy{.beam = 1};
        QVERIFY(!search(test::scriptedTree(1, loop), greedy).winner().finished);
        const Trace trace = search(test::scriptedTree(1, loop), greedy, constraintsFor(model, {.noRepeats = true}));
        QCOMPARE(model.text(trace.winner().tokens), "the cat the cat the");
    }

    void offersWholeWordsWithTheirTrueProbability() {
        int longWords = 0;
        for (unsigned seed = 0; seed < 30; ++seed) {
            const SpellingModel model(seed);
            const Sentence sentence = model.sentence();
            const std::vector<Token> prefix = typedTokens(model, "the  dog ");
            const auto logProbOf = [&](const std::vector<Token>& tokens) {
                const Trace trace = search(model.sentence().tree, {}, {tokens});
                return trace.hypothesis(static_cast<int>(tokens.size()) - 1, 0).measures.logProb;
            };
            const std::vector<Alternative> words = nextWords(model, *sentence.tree, prefix, 6);
            QCOMPARE(words.size(), 6);
            QVERIFY(std::ranges::is_sorted(words, std::greater(), &Alternative::logProb));
            std::set<QString> seen;
            for (const Alternative& word : words) {
                std::vector<Token> tokens = prefix;
                tokens.insert(tokens.end(), word.tokens.begin(), word.tokens.end());
                QCOMPARE(model.text(tokens), "the dog" + word.text);
                QVERIFY(std::abs(logProbOf(tokens) - logProbOf(prefix) - word.logProb) < 1e-9);
                QVERIFY(seen.insert(word.text).second && !word.text.trimmed().contains(' '));
                longWords += word.tokens.size() > 1 ? 1 : 0;
            }
        }
        QVERIFY(longWords > 5);
    }
};

BEAMSCOPE_TEST(SteeringTest)

} // namespace beamscope::steering_test

#include "steering_test.moc"
