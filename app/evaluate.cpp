#include "commands.h"
#include "core/evaluation/evaluation.h"
#include "core/evaluation/run_spec.h"
#include "experiment_options.h"
#include "terminal.h"

namespace beamscope {
namespace {

EvaluationPlan evaluationPlanIn(const CommandLine& line, const ModelSettings& settings) {
    if ((line.has("scoring") && line.has("scorings")) || (line.has("beam") && line.has("beams")))
        throw UsageError("--scorings replaces --scoring, and --beams replaces --beam. Give one of each pair.");
    const SearchOptions single = line.searchOptions(settings);
    const auto optionsFor = [&](const Scoring& scoring) {
        SearchOptions options = line.withSearchFlags(settings.optionsFor(scoring));
        options.beam = single.beam;
        return options;
    };

    EvaluationPlan plan;
    if (!line.has("run") || line.has("scoring") || line.has("scorings") || line.has("beams")) {
        const auto beams = line.has("beams") ? parseBeams(line.values("beams").join(',')) : std::vector{single.beam};
        for (const Scoring& scoring : line.has("scorings") ? scoringsIn(line) : std::vector{single.scoring})
            plan.add(optionsFor(scoring), beams);
    }
    for (const QString& spec : line.values("run"))
        plan.settings.push_back(parseSpec(spec, optionsFor));

    plan.baseline = line.has("baseline") ? parseSpec(line.value("baseline"), optionsFor) : plan.settings.front();
    plan.baselineAtSameBeam =
        line.has("baseline") ? !line.value("baseline").contains('@') : !line.has("run") && line.has("scorings");
    return plan;
}

void runEvaluate(const QStringList& arguments) {
    CommandLine line(arguments, "Translates a test set with any scorings and beam sizes, and reports BLEU, chrF, "
                                "lengths and paired bootstrap intervals.");
    line.addValue("scorings", "NAME,...|all", "The scorings to run, each with its tuned weights.");
    line.addValue("beams", "K,...", "The beam sizes to run each at.");
    line.addValue("run", "SPEC", "One more run, such as ln@4 or cs@10:alpha=0.3,beta=0.2. May be repeated.");
    line.addValue("baseline", "SPEC",
                  "What to compare with; without @BEAM, at each run's own beam. Default: the first of --scorings, "
                  "or the first run.");
    line.addFlag("findings", "Review every translation and count its omissions.");
    line.addValue("hypothesis", "FILE",
                  "Score these translations, with no model. Repeat it to compare with the first.");
    addExperimentOptions(line);
    line.addSearchOptions();
    line.parse();

    if (line.has("hypothesis")) {
        if (!plotFormatsIn(line).isEmpty())
            line.required("output");
        for (const char* flag : {"scoring", "scorings", "beam", "beams", "run", "baseline", "findings"})
            if (line.has(flag))
                throw UsageError(QString("--hypothesis runs no model, so --%1 cannot go with it.").arg(flag));
        const Experiment experiment = evaluateFiles(corpusIn(line), line.values("hypothesis"), terminalProgress());
        reportExperiment(line, experiment, line.value("output"));
        return;
    }

    evaluationPlanIn(line, {}); // to refuse a wrong call before any slow work
    line.needReader(line.has("findings"));
    ExperimentSetup setup = setupIn(line);
    const Engine engine = line.openEngine();
    setup.attention = line.attention(engine.settings);
    setup.findings = line.has("findings");
    reportExperiment(line, evaluate(engine, setup, evaluationPlanIn(line, engine.settings), terminalProgress()),
                     setup.folder);
}

const Command kEvaluate("evaluate", "Measure BLEU, chrF and length over scorings and beam sizes", runEvaluate, true);

} // namespace
} // namespace beamscope
