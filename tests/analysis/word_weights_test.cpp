#include "core/analysis/coverage_table.h"
#include "core/analysis/margin.h"
#include "core/search/decoding.h"
#include "core/storage/inspection_json.h"
#include "tests/support/models.h"
#include "tests/support/test.h"

#include <cmath>
#include <numeric>

namespace beamscope::word_weights_test {

constexpr auto kSource = "Do you know the way to the old lighthouse?";

class WordWeightsTest : public QObject {
    Q_OBJECT

private slots:
    void areWrittenAndReadWithTheAttention() {
        const AttentionChoice choice = AttentionChoice::parse("1:2/words,weigh=3-10.5");
        QCOMPARE(choice.toString(), "1:2/words,weigh=3-10.5");
        QCOMPARE(choice.weightFor(2), 0);
        QCOMPARE(choice.weightFor(6), 0.4);
        QCOMPARE(choice.weightFor(30), 1);
        QCOMPARE(AttentionChoice::parse("1").weightFor(2), 1);
        for (const char* wrong : {"1/weigh=5-5", "1/weigh=9-2", "1/weigh", "1/weigh=1-x"})
            QVERIFY_THROWS_EXCEPTION(UsageError, AttentionChoice::parse(wrong));
    }

    void countAtEveryStepAndAddUpWhereverTheyAreShown() {
        REQUIRE_HUB_MODEL();
        const Engine& engine = *test::engineNamed(test::kHubModel);
        const Model& model = *engine.model;
        for (const bool byWord : {true, false}) {
            AttentionChoice attention = engine.settings.attention;
            attention.byWord = byWord;
            const Sentence sentence = model.prepare(kSource, attention);
            const SearchOptions options{.beam = 5, .alpha = 0.4, .beta = 0.1};
            const Trace trace = search(sentence.tree, options);
            for (int step = 0; step <= trace.lastStep(); ++step) {
                const Hypothesis first = trace.hypothesis(step, 0);
                const CoverageTable table = coverageTable(sentence.source, model.join(first.tokens), first, attention,
                                                          options, byWord ? Grain::Words : Grain::Pieces);
                double drawn = 0;
                for (const CoverageTable::Row& row : table.rows)
                    drawn += row.weight * std::log(std::max(row.coverage, options.beta));
                QCOMPARE_LT(std::abs(trace.steps[step]->beam[0].score - 0.6 * first.measures.logProb - 0.4 * drawn),
                            1e-6);
                QCOMPARE(table.rows[3].text, "the");
                QCOMPARE(table.rows[3].weight, 0);
                QCOMPARE(table.rows[8].weight, 1); // "lighthouse", or its first piece
            }

            const std::vector<Hypothesis> beam = trace.hypotheses(trace.lastStep());
            const Margin margin =
                marginBetween(beam[0], beam[4], options.scoring.final, options, sentence.source, attention);
            QCOMPARE(std::accumulate(margin.coverage.begin(), margin.coverage.end(), margin.model), margin.lead);
            const Inspection stored = inspectionFromJson(CheckedJson(toJson(Inspection::of(model, sentence, trace))));
            QCOMPARE(stored.trace.winner().score.total(), beam[0].score.total());
        }
    }

    void areOffInThePapersFormula() {
        REQUIRE_HUB_MODEL();
        const Sentence sentence =
            test::engineNamed(test::kHubModel)->model->prepare(kSource, AttentionChoice::parse("5"));
        const Hypothesis winner = search(sentence.tree, {.beta = 0.2}).winner();
        double plain = 0;
        for (const double coverage : winner.coverage())
            plain += std::log(std::max(coverage, 0.2));
        QCOMPARE(winner.measures.coverageScore, plain);
    }
};

BEAMSCOPE_TEST(WordWeightsTest)

} // namespace beamscope::word_weights_test

#include "word_weights_test.moc"
