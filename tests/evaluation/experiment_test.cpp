#include "core/common/files.h"
#include "core/evaluation/bootstrap.h"
#include "core/evaluation/evaluation.h"
#include "core/evaluation/result_files.h"
#include "core/evaluation/tuning.h"
#include "core/search/decoding.h"
#include "tests/support/test.h"
#include "toy_model.h"

#include <QJsonDocument>
#include <QTemporaryDir>

#include <random>

namespace beamscope::experiment_test {

SearchOptions spec(const QString& text) {
    return parseSpec(text, [](const Scoring& scoring) { return SearchOptions{.scoring = scoring}; });
}

class ExperimentTest : public QObject {
    Q_OBJECT

    std::unique_ptr<QTemporaryDir> folder_;
    ExperimentSetup setup_;
    const Engine engine_ = test::toyEngine();
    const EvaluationPlan plan_{{spec("base@2"), spec("cs@2"), spec("base@6"), spec("cs@6")}, spec("base")};

    QString alone(const Corpus::Line& line, const SearchOptions& options) const {
        return engine_.model->text(search(engine_.model->prepare(line.source, {}).tree, options).winner().tokens);
    }

    static QJsonValue figures(const Experiment& experiment) { return toJson(experiment)["runs"]; }

private slots:
    void init() {
        folder_ = std::make_unique<QTemporaryDir>();
        setup_ = {.corpus = test::toyCorpus(24), .folder = folder_->path()};
    }

    void sharedSearchesEqualSeparateOnes() {
        std::mt19937 random(4);
        const auto tenths = [&random](unsigned most) { return static_cast<double>(random() % (most + 1)) / 10; };
        EvaluationPlan plan{.baseline = spec("base")};
        for (int round = 0; round < 6; ++round)
            for (const Scoring& scoring : kScorings)
                plan.settings.push_back(
                    {scoring, 3 + round % 2 * 5, tenths(9), tenths(10), tenths(1) * 10, 5, tenths(10)});
        const Experiment experiment = evaluate(engine_, setup_, plan);
        for (const Run& run : experiment.runs)
            for (std::size_t line = 0; line < run.outputs.size(); ++line)
                QCOMPARE(run.outputs[line]->text, alone(setup_.corpus.lines[line], *run.options));
        QVERIFY(experiment.cost.computed * 4 < experiment.cost.apart);
    }

    void comparesAtTheSameBeamOrWithOneRun() {
        const Experiment same = evaluate(engine_, setup_, plan_);
        QCOMPARE(same.runs[3].name, "cs@6");
        QCOMPARE(same.runs[3].baseline, 2);
        QVERIFY(!same.runs[2].gain);
        const Experiment fixed = evaluate(engine_, setup_, {plan_.settings, spec("ln@8:ln-offset=0"), false});
        QCOMPARE(fixed.runs.size(), 5);
        QCOMPARE(fixed.runs[4].total.bleu(), 100.0);
        const Gain gain = *fixed.runs[0].gain;
        QVERIFY(gain.bleu.low < gain.bleu.value && gain.bleu.value < gain.bleu.high && gain.bleu.high < 0);
        QVERIFY(gain.pValue < 0.01);
    }

    void equalOutputsGainNothing() {
        const Experiment experiment = evaluate(engine_, setup_, {{spec("cs@4:alpha=0")}, spec("base")});
        const Run& run = experiment.runs.front();
        QVERIFY(run.bleuInterval->low < run.bleuInterval->high);
        QVERIFY(run.gain->bleu.low == 0 && run.gain->bleu.high == 0 && run.gain->pValue == 1 && run.gain->changed == 0);
    }

    void resumesAfterAnInterruption() {
        std::stop_source stop;
        const auto stopHalfway = [&stop](const QString& what, qint64 done, qint64) {
            if (what.startsWith("Decoded") && done == 10)
                stop.request_stop();
        };
        QVERIFY_THROWS_EXCEPTION(Cancelled, evaluate(engine_, setup_, plan_, {stopHalfway, stop.get_token()}));
        const QString journal = folder_->filePath("journal.jsonl");
        writeFile(journal, readFile(journal).chopped(20));

        const Experiment resumed = evaluate(engine_, setup_, plan_);
        QCOMPARE(resumed.cost.sentences, 15);
        QCOMPARE(evaluate(engine_, setup_, plan_).cost.sentences, 0);
        setup_.fresh = true;
        const Experiment fresh = evaluate(engine_, setup_, plan_);
        QCOMPARE(fresh.cost.sentences, 24);
        QCOMPARE(figures(resumed), figures(fresh));
    }

    void reusesOnlyAnswersToTheSameQuestion() {
        evaluate(engine_, setup_, plan_);
        QCOMPARE(evaluate(test::toyEngine("other"), setup_, plan_).cost.sentences, 24);
        QCOMPARE(evaluate(engine_, setup_, {{spec("cs@2:alpha=0.31")}, spec("base")}).cost.sentences, 24);
        QCOMPARE(evaluate(engine_, setup_, {{spec("cs@2:cp-weight=2")}, spec("base")}).cost.sentences, 0);
        setup_.corpus = test::toyCorpus(30);
        setup_.corpus.lines[3].source += " changed";
        setup_.corpus.lines[4].source.clear();
        QCOMPARE(evaluate(engine_, setup_, plan_).cost.sentences, 7);
        setup_.attention.later = true;
        QCOMPARE(evaluate(engine_, setup_, plan_).cost.sentences, 29);
        setup_.modelOptions.precision = Precision::Fp32;
        QCOMPARE(evaluate(engine_, setup_, plan_).cost.sentences, 29);
    }

    void countsCutSentences() {
        const Experiment experiment = evaluate(engine_, setup_, {{spec("base@1:max-length=1")}, spec("base")});
        QVERIFY(experiment.runs[0].cut > 20);
        QCOMPARE(experiment.runs[1].cut, 0);
    }

    void namesALineThatIsTooLong() {
        setup_.corpus.lines[6].source = QString("word ").repeated(kMaxSourcePieces + 1);
        try {
            evaluate(engine_, setup_, plan_);
            QFAIL("It was accepted.");
        } catch (const Error& error) {
            QVERIFY(QString(error.what()).startsWith("Line 7 of"));
        }
    }

    void tuningPicksAreExact() {
        TuningPlan plan{.scorings = {scoringNamed("ln"), scoringNamed("cs"), scoringNamed("cs-rerank")}, .beam = 8};
        plan.values = {{"alpha", {0.2, 0.9, 1}}, {"ln-offset", {0}}};
        for (Corpus::Line& line : setup_.corpus.lines)
            line.reference = line.reference.section(' ', 0, 3);
        const Experiment tuning = tune(engine_, setup_, plan);
        QVERIFY(std::ranges::any_of(tuning.runs, &Run::overBudget));
        QCOMPARE(std::ranges::count(tuning.runs, true, &Run::chosen), 4);
        for (const Run& run : tuning.runs)
            for (std::size_t line = 0; line < run.outputs.size(); ++line)
                if (run.chosen || run.outputs[line]->budget == 0)
                    QCOMPARE(run.outputs[line]->text, alone(setup_.corpus.lines[line], *run.options));

        // What was given up at the budget must not pass for a result in a later evaluation.
        const Run& runaway = *std::ranges::max_element(tuning.runs, {}, &Run::overBudget);
        const Experiment later = evaluate(engine_, setup_, {{*runaway.options}, spec("base")});
        QCOMPARE(later.cost.sentences, runaway.overBudget);
    }

    void tuningFindsTheSettingThatMadeTheReferences() {
        const TuningPlan plan{{scoringNamed("ln"), scoringNamed("cs")}, 8, {{"ln-offset", {0}}}};
        const Experiment tuning = tune(engine_, setup_, plan);
        const ModelSettings settings = withTuned({}, tuning);
        QCOMPARE(settings.optionsFor(scoringNamed("ln")).lnWeight, 1.0);
        QCOMPARE(settings.defaults().beam, ModelSettings().defaults().beam);
        QCOMPARE(nameOf(settings.scoring), "cs");
        QCOMPARE(settings.defaults().alpha, bestCoverageRun(tuning)->options->alpha);
    }

    void prefersAPlateauToASpike() {
        std::vector<Run> runs;
        for (const int matches : {20, 33, 20, 30, 31, 30, 25}) {
            Run run{.options = SearchOptions{.alpha = static_cast<double>(runs.size()) / 10}};
            run.total.words.fill({100, 100, matches});
            runs.push_back(run);
        }
        const std::vector<double> scores = plateauScores(runs);
        QCOMPARE(std::ranges::max_element(scores) - scores.begin(), 4);
    }

    void savedResultsOpenAgain() {
        const Experiment evaluation = evaluate(engine_, setup_, plan_);
        const Experiment tuning = tune(engine_, setup_, {{scoringNamed("cp")}, 3});
        saveExperiment(evaluate(engine_, setup_, {{spec("ln@3")}, spec("ln")}), setup_.folder);
        saveExperiment(evaluation, setup_.folder);
        saveExperiment(tuning, setup_.folder);
        const std::vector<Experiment> opened = loadExperiments(setup_.folder);
        QCOMPARE(opened.size(), 2);
        QCOMPARE(toJson(opened[0]), toJson(evaluation));
        QCOMPARE(toJson(opened[1]), toJson(tuning));
        QCOMPARE(readFile(folder_->filePath("evaluation.csv")).count('\n'), 5);
        QVERIFY(!QFile::exists(folder_->filePath("translations/ln@3.txt")));

        const QString reference = folder_->filePath("translations/reference.txt");
        const Experiment given =
            evaluateFiles(Corpus::read({}, reference), {folder_->filePath("translations/cs@6.txt")});
        QCOMPARE(given.runs[0].total.bleu(), evaluation.runs[3].total.bleu());
        QVERIFY_THROWS_EXCEPTION(UsageError, requireInputsOutside(setup_.folder, {reference}));
    }

    void damagedResultsAreRefusedOrRead() {
        QVERIFY_THROWS_EXCEPTION(Error, loadExperiments(setup_.folder));
        setup_.corpus.lines.resize(2);
        saveExperiment(evaluate(engine_, setup_, plan_), setup_.folder);
        std::mt19937 random(7);
        int refused = 0;
        for (int round = 0; round < 200; ++round) {
            const QString path = folder_->filePath(round % 2 == 0 ? "evaluation.json" : "evaluation-sentences.json");
            const QByteArray whole = QJsonDocument(readJson(path)).toJson(QJsonDocument::Compact);
            writeFile(path, QByteArray(whole).replace(random() % whole.size(), 1, round % 4 < 2 ? "9" : " "));
            try {
                QCOMPARE(loadExperiments(setup_.folder).front().runs.back().outputs.size(), 2);
            } catch (const Error&) {
                ++refused;
            }
            writeFile(path, whole);
        }
        QVERIFY(refused > 20);
    }

    void samplesLinesAndRefusesUnequalFiles() {
        const QString source = folder_->filePath("source");
        const QString reference = folder_->filePath("reference");
        writeFile(source, "\xEF\xBB\xBFone\r\ntwo\r\nthree\r\nfour\r\nfive");
        writeFile(reference, "一\n二\n三\n四\n五\n");
        const Corpus corpus = Corpus::read(source, reference, {.every = 2, .limit = 2});
        QCOMPARE(corpus.tokenizer, BleuTokenizer::Chinese);
        QCOMPARE(corpus.lines.size(), 2);
        QCOMPARE(corpus.lines[0].source + corpus.lines[1].source + corpus.lines[1].reference, "onethree三");
        writeFile(reference, "eins\nzwei\n");
        QVERIFY_THROWS_EXCEPTION(Error, Corpus::read(source, reference));
        writeFile(reference, "\n\n\n \n\n");
        QVERIFY_THROWS_EXCEPTION(Error, Corpus::read(source, reference));
    }

    void lengthGroupsHoldEveryLineOnce() {
        const Corpus corpus = test::toyCorpus(70);
        const std::vector<LengthGroup> groups = lengthGroups(corpus);
        QCOMPARE(groups.size(), 4);
        std::size_t lines = groups[0].lines.size();
        for (std::size_t i = 1; i < groups.size(); ++i) {
            QVERIFY(groups[i - 1].longest < groups[i].shortest);
            lines += groups[i].lines.size();
        }
        QCOMPARE(lines, 70);
    }

    void refusesMalformedSpecs() {
        QCOMPARE(specOf(spec("ln+cp@7:cp-weight=0.25")), "ln+cp@7:ln-weight=1,ln-offset=5,cp-weight=0.25");
        for (const char* wrong : {"", "cs@", "cs@0", "best@4", "cs:alpha", "cs:alpha=2", "cs:gamma=1", "cs:alpha=nan"})
            QVERIFY_THROWS_EXCEPTION(std::invalid_argument, spec(wrong));
    }
};

BEAMSCOPE_TEST(ExperimentTest)

} // namespace beamscope::experiment_test

#include "experiment_test.moc"
