#include "core/search/decoding.h"
#include "core/storage/model_source.h"
#include "tests/support/model_copy.h"
#include "tests/support/models.h"

namespace beamscope::independence_test {

/// Every number of a last beam, to be compared exactly.
std::vector<double> numbersOf(const Trace& trace) {
    std::vector<double> numbers;
    for (const Hypothesis& hypothesis : trace.hypotheses(trace.lastStep())) {
        numbers.insert(numbers.end(), hypothesis.tokens.begin(), hypothesis.tokens.end());
        numbers.insert(numbers.end(), hypothesis.tokenLogProbs.begin(), hypothesis.tokenLogProbs.end());
        numbers.insert(numbers.end(), hypothesis.coverage().begin(), hypothesis.coverage().end());
    }
    return numbers;
}

/// A result must be the same to the last bit however it was come by: the prefix tree depends on that.
class IndependenceTest : public QObject {
    Q_OBJECT

    QString folder_;
    Precision precision_ = Precision::Int8;
    QStringList sources_;
    SearchOptions options_;

    std::shared_ptr<Model> load(int threads) const { return Model::load(folder_, {precision_, threads}); }
    std::vector<double> alone(const Model& model, const QString& source) const {
        return numbersOf(search(model.prepare(source, {}).tree, options_));
    }

private slots:
    void initTestCase_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<bool>("int8");
        for (const QString& name : {QString("flan"), QString("marian"), QString("mbart"), QString("mozilla"),
                                    kTeachingModel, test::kHubModel})
            for (const bool int8 : {true, false})
                QTest::addRow("%s %s", qPrintable(name), int8 ? "int8" : "fp32") << name << int8;
    }
    void init() {
        QFETCH_GLOBAL(QString, name);
        QFETCH_GLOBAL(bool, int8);
        precision_ = int8 ? Precision::Int8 : Precision::Fp32;
        sources_ = {"old dog finds small green house.", "cat.", "bird sees water, bread, garden and the old house."};
        // With three sentences, there are enough rows for two threads to take a block each.
        options_ = {.beam = 13, .maxLength = name == test::kHubModel ? 3 : 12};
        if (name == kTeachingModel) {
            folder_ = ":/teaching";
            sources_ = {"我的狗喜欢在花园里玩。", "好。", "如果明天不下雨，我们就一起去看望老朋友。"};
        } else if (name == test::kHubModel) {
            REQUIRE_HUB_MODEL();
            folder_ = fetchModel(name, {}).path;
        } else {
            folder_ = test::tinyModel(name);
        }
    }

    void batchAndThreadsChangeNothing() {
        const auto single = load(1);
        std::vector<std::vector<double>> expected;
        for (const QString& source : sources_)
            expected.push_back(alone(*single, source));
        for (const auto& model : {single, load(2), load(5)}) {
            std::vector<BeamSearch> searches;
            for (const QString& source : sources_)
                searches.emplace_back(model->prepare(source, {}).tree, options_);
            runToEnd(searches);
            for (std::size_t i = 0; i < searches.size(); ++i)
                QVERIFY(numbersOf(searches[i].trace()) == expected[i]);
        }
    }

    void theTreesPastChangesNothing() {
        const auto model = load(1);
        const std::vector<double> fresh = alone(*model, sources_.front());
        // With no budget all is evicted; with a small one, states are recomputed under remembered answers.
        for (const std::size_t budget : {PrefixTree::kDefaultBudget, std::size_t{60'000}, std::size_t{0}}) {
            const auto tree = model->prepare(sources_.front(), {}).tree;
            tree->setBudget(budget);
            search(tree, {.scoring = scoringNamed("base"), .beam = 1, .maxLength = options_.maxLength});
            search(tree, {.beam = 5, .alpha = 0.8, .maxLength = options_.maxLength});
            QVERIFY(numbersOf(search(tree, options_)) == fresh);
        }
    }

    void alignmentsEqualTheSearchsAttention() {
        const auto model = load(1);
        const std::vector choices{AttentionChoice::parse("0"), AttentionChoice::parse("0:0/later,norm,raw,words")};
        for (std::size_t i = 0; i < choices.size(); ++i) {
            const Sentence sentence = model->prepare(sources_.front(), choices[i]);
            const Hypothesis winner = search(sentence.tree, {.beam = 2, .maxLength = options_.maxLength}).winner();
            QVERIFY(model->alignments(sentence.source, winner.tokens, choices)[i].weights ==
                    alignPieces(winner, choices[i]).weights);
        }
    }
};

BEAMSCOPE_TEST(IndependenceTest)

} // namespace beamscope::independence_test

#include "independence_test.moc"
