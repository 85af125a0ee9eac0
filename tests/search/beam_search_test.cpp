#include "plain_search.h"
#include "tests/support/test.h"

#include <cmath>
#include <map>

namespace beamscope::beam_search_test {

using test::kScriptedEnd;
using test::Script;
using Tokens = std::vector<Token>;

/// A model that knows a few prefixes and ends after any other, attending evenly.
std::shared_ptr<PrefixTree> treeOf(int sourceLength, const std::map<Tokens, Script>& table) {
    return test::scriptedTree(sourceLength, [=](const Tokens& prefix) {
        Script script = table.contains(prefix) ? table.at(prefix) : Script{{{kScriptedEnd, 0}}};
        if (script.attention.empty())
            script.attention.assign(sourceLength, 1.0F / static_cast<float>(sourceLength));
        return script;
    });
}

SearchOptions with(const char* scoring, int beam) {
    return {.scoring = scoringNamed(scoring), .beam = beam};
}

std::vector<Tokens> finalBeam(const Trace& trace) {
    std::vector<Tokens> beam;
    for (const Hypothesis& hypothesis : trace.hypotheses(trace.lastStep()))
        beam.push_back(hypothesis.tokens);
    return beam;
}

/// The example on the poster of Li et al., with its lengths and log probabilities. The attention is ours: only the
/// third translation looks at 北京站.
class Poster {
public:
    Poster() {
        // 0 你, 1 知道, 2 去, 3 北京站, 4 的, 5 路, 6 怎么, 7 走, 8 吗
        const std::map<QString, std::vector<int>> looksAfter{
            {"", {8}},   {"Do", {0}}, {"you", {1}},     {"know", {4, 6}}, {"the", {5}},    {"way", {2}},
            {"to", {7}}, {"go", {2}}, {"Beijing", {3}}, {"Railway", {3}}, {"Station", {8}}};
        const auto add = [&](const QString& sentence, float logProb, qsizetype forksAt) {
            Tokens prefix;
            for (const QString& word : (sentence + " </s>").split(' ')) {
                if (!words_.contains(word))
                    words_ << word;
                const auto token = static_cast<Token>(words_.indexOf(word));
                Script& script = table_[prefix];
                if (std::ranges::count(script.next, token, &Candidate::token) == 0)
                    script.next.push_back({token, std::ssize(prefix) == forksAt ? logProb : 0});
                const std::vector<int>& positions = looksAfter.at(prefix.empty() ? QString() : words_[prefix.back()]);
                script.attention.resize(kSourceLength);
                for (const int position : positions)
                    script.attention[position] = 1.0F / static_cast<float>(positions.size());
                prefix.push_back(token);
            }
        };
        add("Do you know the way", -10.9F, 5);
        add("Do you know the way to go to Station", -17.9F, 6);
        add("Do you know the way to Beijing Railway Station", -18.0F, 6);
    }

    Hypothesis winner(const SearchOptions& options) const {
        return search(treeOf(kSourceLength, table_), options).winner();
    }

    QString text(const Hypothesis& hypothesis) const {
        QStringList words;
        for (const Token token : hypothesis.tokens)
            words << words_[token];
        return words.join(' ');
    }

private:
    static constexpr int kSourceLength = 9;
    QStringList words_{"</s>"};
    std::map<Tokens, Script> table_;
};

class BeamSearchTest : public QObject {
    Q_OBJECT

private slots:
    void onlyCoveragePicksThePostersThirdTranslation() {
        const Poster poster;
        const Hypothesis likeliest = poster.winner(with("base", 3));
        QCOMPARE(poster.text(likeliest), "Do you know the way </s>");
        QCOMPARE(likeliest.score.total(), double{-10.9F});

        const Hypothesis normalised = poster.winner({scoringNamed("ln"), 3, 0, 0, 1, 0});
        QCOMPARE(poster.text(normalised), "Do you know the way to go to Station </s>");
        QCOMPARE(normalised.score.total(), -17.9F / 10.0);

        const Hypothesis covered = poster.winner({scoringNamed("ln+cs"), 3, 0.6, 0.4, 1, 0});
        QCOMPARE(poster.text(covered), "Do you know the way to Beijing Railway Station </s>");
        QCOMPARE(covered.coverage()[3], 2.0);
        QCOMPARE(poster.text(poster.winner({scoringNamed("cs"), 3, 0.8, 0.4})), poster.text(covered));
    }

    void scoresAsThePaperDoes() {
        const auto tree = treeOf(3, {{{}, {{{1, -1}}, {1, 0, 0}}}, {{1}, {{{kScriptedEnd, -2}}, {0.5F, 0.5F, 0}}}});
        const double coverage = std::log(1.5) + std::log(0.5) + std::log(0.2); // a floor, and no ceiling
        const double penalty = std::log(0.5) + std::log(1e-10);                // a ceiling, and no floor
        const auto score = [&](const char* scoring) {
            return search(tree, {scoringNamed(scoring), 2, 0.3, 0.2, 2, 5, 0.1}).winner().score.total();
        };
        QCOMPARE(score("base"), -3.0);
        QCOMPARE(score("ln"), -3 * 36.0 / 49);
        QCOMPARE(score("cs"), 0.7 * -3 + 0.3 * coverage);
        QCOMPARE(score("cp"), -3 + 0.1 * penalty);
        QCOMPARE(score("ln+cp+cs"), 0.7 * -3 * 36 / 49 + 0.3 * coverage + 0.1 * penalty);
    }

    void aWordWithoutAttentionKeepsTheScoreFiniteAtBetaZero() {
        const auto tree = treeOf(2, {{{}, {{{kScriptedEnd, -1}}, {1, 0}}}});
        QCOMPARE(search(tree, {scoringNamed("cs"), 1, 0.5, 0}).winner().score.total(), -0.5 + 0.5 * std::log(1e-10));
        QCOMPARE(search(tree, {scoringNamed("cs"), 1, 0, 0}).winner().score.total(), -1.0);
    }

    void atAlphaOneLogProbabilityStillOrdersSiblings() {
        const auto tree = treeOf(1, {{{}, {{{1, -3}, {2, -1}, {3, -2}}}}});
        QCOMPARE(finalBeam(search(tree, {scoringNamed("cs"), 2, 1, 0.4})), (std::vector<Tokens>{{2, 0}, {3, 0}}));
    }

    void tiesGoToTheLowerIds() {
        // The hypothesis with the higher id leads after the first step, so slot order would give the wrong answer.
        const auto tree =
            treeOf(1, {{{}, {{{7, -1}, {3, -2}}}}, {{7}, {{{1, -2}, {2, -2}}}}, {{3}, {{{9, -1}, {8, -1}}}}});
        QCOMPARE(finalBeam(search(tree, with("base", 3))), (std::vector<Tokens>{{3, 8, 0}, {3, 9, 0}, {7, 1, 0}}));
    }

    void aFinishedHypothesisKeepsItsPlaceOrIsPushedOut() {
        const auto tree = treeOf(1, {{{}, {{{1, -1}, {kScriptedEnd, -3}}}}, {{1}, {{{2, -1}, {3, -1.5F}, {4, -9}}}}});
        QCOMPARE(finalBeam(search(tree, with("base", 3))), (std::vector<Tokens>{{1, 2, 0}, {1, 3, 0}, {0}}));

        const Trace narrow = search(tree, with("base", 2));
        QVERIFY(narrow.steps[0]->beam[1].finished);
        QCOMPARE(narrow.steps[1]->losers.front().token, kScriptedEnd);
        QCOMPARE(finalBeam(narrow), (std::vector<Tokens>{{1, 2, 0}, {1, 3, 0}}));
    }

    void atTheLengthLimitFinishedHypothesesRankFirst() {
        const auto tree = test::scriptedTree(2, [](const Tokens& prefix) {
            return Script{{{1, -0.01F}, {kScriptedEnd, prefix.empty() ? -5.0F : -50.0F}}, {0.5F, 0.5F}};
        });
        const Trace trace = search(tree, with("base", 2));
        QCOMPARE(finalBeam(trace), (std::vector<Tokens>{{0}, Tokens(3 * 2 + 10, 1)}));

        const Trace greedy = search(tree, {.scoring = scoringNamed("base"), .beam = 1, .maxLength = 3});
        QVERIFY(greedy.done && !greedy.winner().finished);
        QCOMPARE(greedy.winner().tokens, Tokens(3, 1));
    }

    void rerankingCannotRescueWhatWasPruned() {
        const auto tree = treeOf(2, {{{}, {{{1, -1}, {2, -1.1F}}, {1, 0}}},
                                     {{1}, {{{3, -0.1F}, {4, -0.1F}}, {1, 0}}},
                                     {{2}, {{{5, -0.2F}}, {0, 1}}}});
        QCOMPARE(search(tree, with("cs", 2)).winner().tokens, (Tokens{2, 5, 0}));
        QCOMPARE(search(tree, with("cs-rerank", 2)).winner().tokens, (Tokens{1, 3, 0}));
        QCOMPARE(search(tree, with("cs-rerank", 3)).winner().tokens, (Tokens{2, 5, 0}));
    }

    void obeysAPrefixAndABan() {
        const auto tree = test::randomTree(3);
        const Trace scored = search(tree, with("cs", 5), {.prefix = {39, 38, 37, kScriptedEnd}});
        QCOMPARE(finalBeam(scored), (std::vector<Tokens>{{39, 38, 37, 0}}));

        const auto notTwenty = [](const Prefix&, Token next) { return next != 20 && next != kScriptedEnd; };
        for (const Tokens& tokens : finalBeam(search(tree, with("cs", 5), {{4}, notTwenty}))) {
            QCOMPARE(tokens.front(), 4);
            QCOMPARE(std::ranges::count(tokens, 20), std::ssize(tokens) - 2);
        }
    }

    void refusesSettingsOutOfRange() {
        for (const SearchOptions& options :
             {SearchOptions{.beam = 0}, SearchOptions{.beam = kMaxBeam + 1}, SearchOptions{.alpha = 1.01},
              SearchOptions{.alpha = NAN}, SearchOptions{.beta = -0.1}, SearchOptions{.maxLength = -1}})
            QVERIFY_THROWS_EXCEPTION(std::invalid_argument, search(test::randomTree(1), options));
        QVERIFY_THROWS_EXCEPTION(std::invalid_argument, scoringNamed("best"));
    }
};

BEAMSCOPE_TEST(BeamSearchTest)

} // namespace beamscope::beam_search_test

#include "beam_search_test.moc"
