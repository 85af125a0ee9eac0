#include "commands.h"
#include "core/evaluation/tuning.h"
#include "experiment_options.h"
#include "terminal.h"

#include <cmath>

namespace beamscope {
namespace {

TuningPlan tuningPlanIn(const CommandLine& line) {
    TuningPlan plan{.scorings = scoringsIn(line), .beam = line.integer("beam", 1, kMaxBeam)};
    for (const Weight& weight : kWeights) {
        for (const QString& item : line.has(weight.flag) ? listIn(line, weight.flag) : QStringList()) {
            bool valid = false;
            plan.values[weight.flag].push_back(item.toDouble(&valid));
            if (!valid || !std::isfinite(item.toDouble()))
                throw UsageError(QString("--%1 takes numbers such as 0.1,0.2, not \"%2\".").arg(weight.flag, item));
        }
    }
    plan.settings(); // to refuse a wrong call before any slow work
    return plan;
}

void runTune(const QStringList& arguments) {
    CommandLine line(arguments, "Searches a grid of weights for each scoring on a development set, and saves the best "
                                "as the model's settings.");
    line.addOption({{"scorings", "scoring"}, "The scorings to tune. Default: all.", "NAME,...|all", "all"});
    line.addValue("beam", "K", "The beam size to tune at.", "10");
    for (const Weight& weight : kWeights)
        line.addValue(weight.flag, "X,...",
                      QString("Values of %1 to try, instead of the usual ones.").arg(weight.symbol));
    line.addFlag("no-save", "Leave the model's settings as they are.");
    addExperimentOptions(line);
    line.parse();

    const TuningPlan plan = tuningPlanIn(line);
    line.needReader(false);
    ExperimentSetup setup = setupIn(line);
    const Engine engine = line.openEngine();
    setup.attention = line.attention(engine.settings);
    const Experiment experiment = tune(engine, setup, plan, terminalProgress());
    reportExperiment(line, experiment, setup.folder);
    if (line.has("no-save"))
        return;
    const ModelSettings settings = withTuned(engine.settings, experiment);
    const QString path = settings.save(engine.model->info());
    printNote(QString("Saved as the model's settings, with %1 as its default, in %2. Delete that file to undo this.")
                  .arg(nameOf(settings.scoring), path));
}

const Command kTune("tune", "Find each scoring's best weights on a development set", runTune, true);

} // namespace
} // namespace beamscope
