#include "core/evaluation/evaluation.h"

#include "core/evaluation/bootstrap.h"
#include "core/evaluation/run_spec.h"

#include <algorithm>

namespace beamscope {

void EvaluationPlan::add(SearchOptions options, const std::vector<int>& beams) {
    for (const int beam : beams) {
        options.beam = beam;
        settings.push_back(options);
    }
}

Experiment evaluate(const Engine& engine, const ExperimentSetup& setup, const EvaluationPlan& plan,
                    const Progress& progress) {
    const auto baselineOf = [&plan](const SearchOptions& options) {
        SearchOptions baseline = plan.baseline;
        if (plan.baselineAtSameBeam)
            baseline.beam = options.beam;
        return baseline;
    };
    std::vector<SearchOptions> settings;
    const auto add = [&settings](const SearchOptions& options) {
        if (std::ranges::count(settings, specOf(options), specOf) == 0)
            settings.push_back(options);
    };
    std::ranges::for_each(plan.settings, add);
    std::ranges::for_each(plan.settings, add, baselineOf);

    Experiment experiment = ExperimentRunner(engine, setup, progress).run(settings, ExperimentRunner::Length::Full);
    for (int index = 0; index < settings.size(); ++index) {
        Run& run = experiment.runs[index];
        const auto alike = [&](const SearchOptions& other) {
            return other.scoring == settings[index].scoring && other.beam == settings[index].beam;
        };
        if (std::ranges::count_if(settings, alike) == 1)
            run.name = run.name.section(':', 0, 0);
        if (const int baseline = experiment.find(baselineOf(settings[index])); baseline != index)
            run.baseline = baseline;
    }
    summarise(experiment, progress);
    return experiment;
}

Experiment evaluateFiles(Corpus corpus, const QStringList& paths, const Progress& progress) {
    Experiment experiment{.corpus = std::move(corpus)};
    std::vector<QStringList> files;
    for (const QString& path : paths) {
        files.push_back(experiment.corpus.readParallel(path));
        experiment.runs.push_back({.name = path, .baseline = experiment.runs.empty() ? -1 : 0});
    }
    std::vector<Decoded> given(files.size());
    std::vector<const Decoded*> pointers(files.size());
    for (std::size_t line = 0; line < experiment.corpus.lines.size(); ++line) {
        progress.report("Scoring", static_cast<qint64>(line), std::ssize(experiment.corpus.lines));
        for (std::size_t file = 0; file < files.size(); ++file) {
            given[file].text = files[file][line];
            pointers[file] = &given[file];
        }
        experiment.addLine(line, pointers);
    }
    summarise(experiment, progress);
    return experiment;
}

} // namespace beamscope
