#include "core/analysis/difference.h"
#include "core/analysis/why_not.h"
#include "core/analysis/winner_map.h"
#include "core/search/decoding.h"
#include "spelling_model.h"
#include "tests/support/test.h"

#include <numeric>
#include <random>

namespace beamscope::explanation_test {

using test::SpellingModel;

SearchOptions randomOptions(unsigned seed) {
    std::mt19937 random(seed);
    const auto share = [&random] { return static_cast<double>(random() % 101) / 100; };
    return {kScorings[seed % kScorings.size()],
            2 + static_cast<int>(random() % 4),
            0.6 * share(),
            share(),
            1.5 * share(),
            5 * share(),
            share()};
}

bool close(double a, double b) {
    return std::abs(a - b) < 1e-9;
}

class ExplanationTest : public QObject {
    Q_OBJECT
private slots:
    void marginsAddUpAndSwapWhereTheySay() {
        int swaps = 0;
        for (unsigned seed = 0; seed < 180; ++seed) {
            const Sentence sentence = SpellingModel(seed).sentence();
            SearchOptions options = randomOptions(seed);
            const Trace trace = search(sentence.tree, options);
            const int step = seed % 2 == 0 ? trace.lastStep() : trace.lastStep() / 2;
            const Hypothesis a = trace.hypotheses(step).front();
            const Hypothesis b = trace.hypotheses(step).back();
            const Terms terms = trace.termsAt(step);
            const Margin margin = marginBetween(a, b, terms, options, sentence.source, sentence.attention);
            QCOMPARE(margin.coverage.size(), 5);
            QVERIFY(close(margin.lead, a.score.total() - b.score.total()));
            for (const int words : {0, 2, 9}) {
                double sum = 0;
                for (const MarginTerm& term : largestTerms(margin, sentence.source, words))
                    sum += term.value;
                QVERIFY(close(sum, margin.lead));
            }
            if (margin.swapAlpha) {
                ++swaps;
                options.alpha = *margin.swapAlpha;
                QVERIFY(
                    close(scoreOf(a.measures, terms, options).total(), scoreOf(b.measures, terms, options).total()));
            }
        }
        QVERIFY(swaps > 10);
    }

    void whyNotIsBorneOutByFreshSearches() {
        std::map<WhyNot::Verdict, int> verdicts;
        int beamsNamed = 0;
        for (unsigned seed = 0; seed < 90; ++seed) {
            const SpellingModel model(seed);
            const Sentence sentence = model.sentence();
            SearchOptions options = randomOptions(seed);
            SearchOptions wide = options;
            wide.beam = 30;
            const Trace trace = search(sentence.tree, options);
            const Trace wider = search(model.sentence().tree, wide);
            for (const int rank : {0, 1, 20}) {
                const QString text = model.text(wider.hypotheses(wider.lastStep())[rank].tokens);
                if (text.startsWith("s") || text.startsWith(','))
                    continue; // these pieces cannot be typed at the start
                const WhyNot answer = whyNot(model, sentence, trace, text);
                ++verdicts[answer.verdict];
                QCOMPARE(answer.mineText, text);
                QCOMPARE(answer.verdict == WhyNot::Verdict::Wins, text == model.text(trace.winner().tokens));
                QCOMPARE(answer.verdict == WhyNot::Verdict::LostInSearch, answer.margin.lead < 0);
                QVERIFY(answer.rank.has_value() != answer.lostAt.has_value());

                double preferred = 0;
                for (const Preference& place : answer.preferences)
                    preferred += place.logProb;
                QVERIFY(close(preferred, answer.winner.measures.logProb - answer.mine.measures.logProb));

                for (int step = 0; answer.lostAt && step <= *answer.lostAt; ++step) {
                    const std::vector<Token> mine = answer.forced.tokens(std::min(step, answer.forced.lastStep()), 0);
                    QCOMPARE(std::ranges::count(trace.hypotheses(step), mine, &Hypothesis::tokens),
                             step < *answer.lostAt ? 1 : 0);
                    QVERIFY(answer.lostBy >= 0);
                }
                if (answer.verdict == WhyNot::Verdict::LostInSearch) {
                    // A wider beam is not always a better one, so now and then none that was tried succeeds.
                    wide.beam = answer.beam.value_or(kLargestTriedBeam);
                    const Hypothesis found = search(model.sentence().tree, wide).winner();
                    const bool asGood = found.finished && found.score.total() >= answer.mine.score.total();
                    QCOMPARE(asGood, answer.beam.has_value());
                    QCOMPARE(asGood ? model.text(found.tokens) : QString(), answer.beamText);
                    beamsNamed += asGood ? 1 : 0;
                }
            }
        }
        for (const auto verdict : {WhyNot::Verdict::Wins, WhyNot::Verdict::ScoresLower, WhyNot::Verdict::LostInSearch})
            QVERIFY(verdicts[verdict] > 10);
        QCOMPARE_GT(beamsNamed, 0.8 * verdicts[WhyNot::Verdict::LostInSearch]);
    }

    void whyNotNamesWhatRulesMineOut() {
        const SpellingModel model(4);
        const Sentence sentence = model.sentence();
        const SearchOptions options{.scoring = scoringNamed("base"), .beam = 50};
        const QString best = model.text(search(sentence.tree, options).winner().tokens);
        const Steering steering{.prefix = typedTokens(model, "dog dog dog")};
        const Trace steered = search(sentence.tree, options, constraintsFor(model, steering));
        QVERIFY(whyNot(model, sentence, steered, best, steering).summary.contains("rules it out"));
        QVERIFY(whyNot(model, sentence, steered, "the cat ç").summary.contains("cannot write “ç”"));
        QVERIFY_THROWS_EXCEPTION(Error, whyNot(model, sentence, steered, "a ççç"));
    }

    void everyMapCellEqualsAFreshSearch() {
        int mostWinners = 0;
        for (unsigned seed = 0; seed < 9; ++seed) {
            const SpellingModel model(seed);
            const Sentence sentence = model.sentence();
            sentence.tree->setBudget(seed % 2 == 0 ? 20000 : PrefixTree::kDefaultBudget);
            SearchOptions options = randomOptions(seed);
            WinnerMapper mapper(sentence.tree, options);
            for (int slice = 0; mapper.work({}); ++slice) {
                if (slice == 40) { // the user moves a slider
                    options.alpha = 0.9;
                    search(sentence.tree, options);
                    QVERIFY(mapper.moveTo(options));
                }
            }
            const WinnerMap& map = mapper.map();
            QVERIFY(map.complete());
            mostWinners = std::max<int>(mostWinners, map.winners.size());
            for (int row = 0; row < map.betas.size(); ++row) {
                for (int column = 0; column < map.alphas.size(); ++column) {
                    const Trace fresh = search(model.sentence().tree, map.optionsAt(column, row));
                    if (map.at(column, row) == WinnerMap::kRunaway)
                        QVERIFY(fresh.steps.size() > 17);
                    else
                        QCOMPARE(map.winners[map.at(column, row)], fresh.winner().tokens);
                }
            }
            ++options.beam;
            QVERIFY(!mapper.moveTo(options));
        }
        QVERIFY(mostWinners > 3);
    }

    void theMapStartsNearAndWarmsTheTree() {
        const Sentence sentence = SpellingModel(1).sentence();
        SearchOptions options{.beam = 5, .alpha = 0.3, .beta = 0.5};
        WinnerMapper mapper(sentence.tree, options);
        while (mapper.map().at(4, 6) == WinnerMap::kPending)
            mapper.work({});
        QCOMPARE(mapper.map().at(5, 5), WinnerMap::kPending);
        QCOMPARE(mapper.map().columnOf(0.35), 3.5);
        const std::size_t computed = sentence.tree->computed();
        options.alpha += 0.05;
        search(sentence.tree, options);
        QCOMPARE(sentence.tree->computed(), computed);
    }

    void diffsNameTheChangedWords() {
        const SpellingModel model(0);
        const SplitText a = model.splitTarget("the cat sat on the mat");
        const SplitText b = model.splitTarget("a dog sat on mat, cats");
        QStringList changes;
        for (const WordChange& change : diffWords(a, b))
            changes << change.a.of(a.text) + '>' + change.b.of(b.text);
        QCOMPARE(changes, QStringList({"the cat>a dog", "the>", ">, cats"}));
        QVERIFY(diffWords(a, a).empty());
        QCOMPARE(diffWords({}, a).size(), 1);
    }

    void searchesPartWhereTheyDiffer() {
        const SpellingModel model(0);
        const Sentence sentence = model.sentence();
        const auto forced = [&](const char* text) { return search(sentence.tree, {}, {typedTokens(model, text)}); };
        const Trace trace = forced("the cat sat");
        const Parting parting = partingOf(trace, model, forced("the cat on"), model);
        QVERIFY(parting.beams == 2 && parting.leaders == 2 && parting.winners == 2);
        QVERIFY(describe(parting).contains("part at step 3"));
        const Parting none = partingOf(trace, model, trace, model);
        QVERIFY(!none.beams && !none.leaders && !none.winners);
    }
};

BEAMSCOPE_TEST(ExplanationTest)

} // namespace beamscope::explanation_test

#include "explanation_test.moc"
