#include "plain_search.h"
#include "tests/support/test.h"

namespace beamscope::search_properties_test {

using test::fingerprint;
using test::randomOptions;
using test::randomTree;

/// None, a forced beginning, or a ban on a third of the tokens.
Constraints randomConstraints(std::mt19937& random) {
    if (random() % 3 != 0)
        return {};
    if (random() % 2 == 0)
        return {.prefix = {1 + static_cast<Token>(random() % 39), 1 + static_cast<Token>(random() % 39)}};
    return {.forbids = [](const Prefix& prefix, Token next) { return next > 0 && (next + prefix.length) % 3 == 0; }};
}

/// From nothing, through a few prefixes, to more than any of these searches fills.
std::size_t randomBudget(std::mt19937& random) {
    return random() % 4 == 0 ? 0 : std::size_t{2000} << (random() % 12);
}

class SearchPropertiesTest : public QObject {
    Q_OBJECT

private slots:
    void equalsThePlainSearch() {
        std::mt19937 random(1);
        int ties = 0;
        for (unsigned seed = 0; seed < 300; ++seed) {
            const int sourceLength = 1 + static_cast<int>(seed % 4);
            const test::Scripted model = test::coarseScript(seed, sourceLength, seed % 2 == 0 ? 4 : 30);
            const SearchOptions options = randomOptions(random, 40);
            const Trace trace = search(test::scriptedTree(sourceLength, model), options);
            const std::vector<Hypothesis> found = trace.hypotheses(trace.lastStep());
            const std::vector<test::PlainHypothesis> expected = test::plainSearch(model, sourceLength, options);
            QCOMPARE(found.size(), expected.size());
            for (std::size_t rank = 0; rank < found.size(); ++rank) {
                QCOMPARE(found[rank].tokens, expected[rank].tokens);
                QCOMPARE(found[rank].score.total(), expected[rank].score);
                QCOMPARE(found[rank].coverage(), expected[rank].coverage);
                ties += rank > 0 && expected[rank].score == expected[rank - 1].score ? 1 : 0;
            }
        }
        QVERIFY(ties > 100);
    }

    void aBeamThatHoldsEverythingListsEveryTranslation() {
        // With two words and the end token there are 1 + 2 + 4 + 8 + 16 finished outputs, and 32 cut at five tokens.
        const test::Scripted model = test::coarseScript(5, 3, 3);
        for (const Scoring& scoring : kScorings) {
            const SearchOptions options{.scoring = scoring, .beam = kMaxBeam, .maxLength = 5};
            const Trace trace = search(test::scriptedTree(3, model), options);
            QCOMPARE(trace.steps.back()->beam.size(), 63);
            QCOMPARE(trace.winner().tokens, test::plainSearch(model, 3, options).front().tokens);
        }
    }

    void aUsedTreeEqualsAFreshOneUnderAnyBudget() {
        std::mt19937 random(2);
        for (unsigned seed = 0; seed < 25; ++seed) {
            const auto used = randomTree(seed);
            for (int change = 0; change < 12; ++change) {
                if (seed % 5 != 0)
                    used->setBudget(randomBudget(random));
                BeamSearch abandoned(used, randomOptions(random, 30));
                for (auto steps = random() % 4; steps > 0; --steps)
                    advance({&abandoned, 1});
                const SearchOptions options = randomOptions(random, 30);
                const Constraints constraints = randomConstraints(random);
                QCOMPARE(fingerprint(search(used, options, constraints)),
                         fingerprint(search(randomTree(seed), options, constraints)));
            }
        }
    }

    void steppingEqualsRunningThroughWhateverHappensBetweenSteps() {
        std::mt19937 random(3);
        for (unsigned seed = 0; seed < 40; ++seed) {
            const SearchOptions options = randomOptions(random, 20);
            const Trace whole = search(randomTree(seed), options);
            const auto tree = randomTree(seed);
            BeamSearch stepped(tree, options);
            for (std::size_t step = 1; !stepped.done(); ++step) {
                tree->setBudget(randomBudget(random));
                search(tree, randomOptions(random, 6));
                advance({&stepped, 1});
                Trace soFar = whole;
                soFar.steps.resize(step);
                soFar.done = step == whole.steps.size();
                QCOMPARE(fingerprint(stepped.trace()), fingerprint(soFar));
            }
        }
    }

    void batchedSearchesEqualSingleOnes() {
        std::mt19937 random(4);
        for (unsigned round = 0; round < 15; ++round) {
            const std::array trees{randomTree(round), randomTree(round + 100), randomTree(round + 200)};
            for (const auto& tree : trees)
                tree->setBudget(randomBudget(random));
            std::vector<BeamSearch> searches;
            QStringList alone;
            for (int count = 0; count < 10; ++count) {
                const unsigned which = random() % trees.size();
                const SearchOptions options = randomOptions(random, 20);
                const Constraints constraints = randomConstraints(random);
                searches.emplace_back(trees[which], options, constraints);
                alone << fingerprint(search(randomTree(round + 100 * which), options, constraints));
                advance(searches); // so that they are at different steps
            }
            QVERIFY(runToEnd(searches));
            for (int index = 0; index < alone.size(); ++index)
                QCOMPARE(fingerprint(searches[index].trace()), alone[index]);
        }
    }

    void theModelIsAskedOnlyForWhatIsNew() {
        const auto tree = randomTree(6);
        search(tree, {.beam = 10, .alpha = 0.3});
        const std::size_t first = tree->computed();
        search(tree, {.beam = 10, .alpha = 0.3});
        QCOMPARE(tree->computed(), first);
        search(tree, {.beam = 10, .alpha = 0.35});
        QVERIFY(tree->computed() < first * 3 / 2);
    }

    void aTreeStaysWithinItsBudget() {
        constexpr std::size_t budget = 200'000;
        std::mt19937 random(5);
        const auto bounded = randomTree(7);
        const auto unbounded = randomTree(7);
        bounded->setBudget(budget);
        for (int change = 0; change < 200; ++change) {
            const SearchOptions options = randomOptions(random, 10);
            search(bounded, options);
            search(unbounded, options);
            QVERIFY(bounded->bytes() <= budget);
        }
        QVERIFY(unbounded->bytes() > 3 * budget);
        QVERIFY(bounded->computed() > unbounded->computed());
    }

    void aStoppedSearchLeavesItsTreeSound() {
        std::stop_source stop;
        const test::Scripted model = test::coarseScript(8, 4, 30);
        const auto tree = test::scriptedTree(4, [&](const std::vector<Token>& prefix) {
            if (prefix.size() == 1)
                stop.request_stop();
            return model(prefix);
        });
        const Trace stopped = search(tree, {}, {}, stop.get_token());
        QVERIFY(!stopped.done);
        QCOMPARE(stopped.steps.size(), 2);
        QCOMPARE(fingerprint(search(tree, {})), fingerprint(search(test::scriptedTree(4, model), {})));
    }

    void aModelThatThrowsLeavesTheTreeSound() {
        const test::Scripted model = test::coarseScript(8, 4, 30);
        const QString expected = fingerprint(search(test::scriptedTree(4, model), {}));
        for (int failing = 0; failing < 8; ++failing) {
            int calls = 0;
            const auto tree = test::scriptedTree(4, [&](const std::vector<Token>& prefix) {
                if (calls++ == failing)
                    throw std::bad_alloc();
                return model(prefix);
            });
            QVERIFY_THROWS_EXCEPTION(std::bad_alloc, search(tree, {}));
            QCOMPARE(fingerprint(search(tree, {})), expected);
        }
    }
};

BEAMSCOPE_TEST(SearchPropertiesTest)

} // namespace beamscope::search_properties_test

#include "search_properties_test.moc"
