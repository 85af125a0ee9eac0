#include "core/search/decoding.h"
#include "tests/support/model_copy.h"
#include "tests/support/models.h"

#include <QJsonArray>

namespace beamscope::parity_test {

constexpr double kTolerance = 1e-3;

template <typename T>
std::vector<T> numbers(const QJsonValue& array) {
    std::vector<T> result;
    for (const auto value : array.toArray())
        result.push_back(static_cast<T>(value.toDouble()));
    return result;
}

double largestError(const std::vector<double>& ours, const std::vector<double>& theirs) {
    double largest = ours.size() == theirs.size() ? 0 : INFINITY;
    for (std::size_t i = 0; i < std::min(ours.size(), theirs.size()); ++i)
        largest = std::isnan(ours[i]) ? INFINITY : std::max(largest, std::abs(ours[i] - theirs[i]));
    return largest;
}

std::vector<double> forcedLogProbs(const Model& model, const QJsonValue& pair) {
    const std::vector<Token> target = numbers<Token>(pair["target_ids"]);
    const SearchOptions options{.beam = 1, .maxLength = static_cast<int>(target.size())};
    return search(model.prepare(pair["source"].toString(), {}).tree, options, {target}).winner().tokenLogProbs;
}

/// Null if it is the hub's model and cannot be had.
std::shared_ptr<const Model> modelNamed(const QString& name, Precision precision) {
    if (name != "t5-small")
        return Model::load(test::tinyModel(name), {.precision = precision, .threads = 1, .to = "de"});
    const Engine* engine = test::engineNamed(test::kHubModel, precision);
    return engine == nullptr ? nullptr : engine->model;
}

QJsonArray recorded(const QString& model, const char* part) {
    return readJson(test::tinyModel(model + ".expected.json")).value(part).toArray();
}

/// Replays what tests/tools/record_expected.py got from Transformers and from the reference search.
class ParityTest : public QObject {
    Q_OBJECT

    QString name_;
    std::shared_ptr<const Model> model_;

private slots:
    void initTestCase_data() {
        QTest::addColumn<QString>("name");
        for (const QString& name : test::kTinyModels + test::kTinyFamilies + QStringList{"t5-small"})
            QTest::newRow(qPrintable(name)) << name;
    }
    void init() {
        QFETCH_GLOBAL(QString, name);
        name_ = name;
        model_ = modelNamed(name, Precision::Fp32);
        if (!model_)
            QSKIP("This test needs a model from the hub, which is neither cached nor reachable.");
        QVERIFY(recorded(name, "pairs").size() >= 2);
    }

    void splitsTextAsTransformersDoes() {
        for (const QJsonValue pair : recorded(name_, "pairs")) {
            QCOMPARE(model_->splitSource(pair["source"].toString()).tokens(), numbers<Token>(pair["source_ids"]));
            std::vector<Token> target = model_->splitTarget(pair["target"].toString()).tokens();
            target.push_back(model_->endToken());
            QCOMPARE(target, numbers<Token>(pair["target_ids"]));
        }
    }

    void givesTransformersLogProbabilities() {
        for (const QJsonValue pair : recorded(name_, "pairs"))
            QCOMPARE_LT(largestError(forcedLogProbs(*model_, pair), numbers<double>(pair["log_probs"])), kTolerance);
    }

    /// Rounding moves the log probability of an unlikely token most, and matters least there.
    void staysNearThemInInt8() {
        const QJsonValue pair = recorded(name_, "pairs").first();
        const std::vector<double> logProbs = forcedLogProbs(*modelNamed(name_, Precision::Int8), pair);
        double meanError = 0;
        for (int i = 0; i < logProbs.size(); ++i) {
            const double exact = pair["log_probs"][i].toDouble();
            meanError += std::abs(logProbs[i] - exact) / (1 - exact) / logProbs.size();
        }
        QCOMPARE_LT(meanError, 0.05);
    }

    /// Each tiny model has learnt the first pair, as Transformers' log probabilities show.
    void writesWhatTransformersWrites() {
        if (name_ == "t5-small")
            return;
        const QJsonValue pair = recorded(name_, "pairs").first();
        QCOMPARE_GT(std::ranges::min(numbers<double>(pair["log_probs"])), std::log(0.5));
        const Trace trace =
            search(model_->prepare(pair["source"].toString(), {}).tree, {.scoring = scoringNamed("base"), .beam = 1});
        QCOMPARE(model_->text(trace.winner().tokens), pair["target"].toString());
    }

    void endsWithTheReferencesBeam() {
        QVERIFY(test::kTinyFamilies.contains(name_) || recorded(name_, "searches").size() >= 18);
        std::map<QString, Sentence> sentences; // one tree serves all the searches of a sentence
        for (const QJsonValue item : recorded(name_, "searches")) {
            const QString source = item["source"].toString();
            sentences.try_emplace(source,
                                  model_->prepare(source, AttentionChoice::parse(item["attention"].toString())));
            const Trace trace = search(sentences.at(source).tree, searchOptionsFromJson(item["options"].toObject()));
            const std::vector<Hypothesis> beam = trace.hypotheses(trace.lastStep());
            QCOMPARE(std::ssize(beam), item["beam"].toArray().size());
            for (int rank = 0; const Hypothesis& ours : beam) {
                const QJsonValue theirs = item["beam"][rank++];
                QCOMPARE(ours.tokens, numbers<Token>(theirs["ids"]));
                QCOMPARE(model_->text(ours.tokens).trimmed(), theirs["text"].toString().trimmed());
                QCOMPARE(ours.finished, theirs["finished"].toBool());
                QCOMPARE_LT(largestError({ours.score.total(), ours.measures.logProb, ours.measures.coverageScore},
                                         {theirs["score"].toDouble(), theirs["log_prob"].toDouble(),
                                          theirs["coverage_score"].toDouble()}),
                            kTolerance);
                QCOMPARE_LT(largestError(ours.coverage(), numbers<double>(theirs["coverage"])), kTolerance);
            }
        }
    }
};

BEAMSCOPE_TEST(ParityTest)

} // namespace beamscope::parity_test

#include "parity_test.moc"
