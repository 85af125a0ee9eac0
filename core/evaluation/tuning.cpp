#include "core/evaluation/tuning.h"

#include "core/evaluation/bootstrap.h"

#include <algorithm>
#include <set>

namespace beamscope {
namespace {

/// LN shrinks log P several times over, so the coverage terms beside it need weights that much smaller. The more
/// weights a scoring has, the fewer values each gets.
std::vector<double> usualValues(const Weight& weight, Terms terms) {
    using Values = std::vector<double>;
    if (weight.value == &SearchOptions::alpha)
        return terms.ln ? Values{0.01, 0.02, 0.05, 0.075, 0.1, 0.15, 0.2}
                        : Values{0.025, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.6};
    if (weight.value == &SearchOptions::beta)
        return terms.ln ? Values{0.1, 0.2, 0.4, 0.7} : Values{0.05, 0.1, 0.2, 0.3, 0.4, 0.6, 0.8};
    if (weight.value == &SearchOptions::lnWeight)
        return terms.cs ? Values{0.5, 0.75, 1} : Values{0.25, 0.5, 0.75, 1, 1.25, 1.5, 1.75, 2, 2.5};
    if (weight.value == &SearchOptions::lnOffset)
        return {5};
    if (terms.cs)
        return {0.02, 0.05, 0.1, 0.2};
    return terms.ln ? Values{0.01, 0.02, 0.05, 0.1, 0.15, 0.2, 0.3, 0.5}
                    : Values{0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 1, 1.5, 2, 3};
}

/// The best run of each scoring, by plateau score.
std::vector<int> tuningPicks(const std::vector<Run>& runs) {
    const std::vector<double> scores = plateauScores(runs);
    std::vector<int> picks;
    for (int run = 0; run < runs.size(); ++run) {
        if (picks.empty() || runs[picks.back()].options->scoring != runs[run].options->scoring)
            picks.push_back(run);
        else if (scores[run] > scores[picks.back()])
            picks.back() = run;
    }
    return picks;
}

} // namespace

std::vector<SearchOptions> TuningPlan::settings() const {
    std::vector<SearchOptions> all;
    for (const Scoring& scoring : kScorings) {
        if (scoring != kScorings.front() && std::ranges::count(scorings, scoring) == 0)
            continue;
        std::vector<SearchOptions> grid{{.scoring = scoring, .beam = beam}};
        for (const Weight& weight : weightsOf(scoring.final)) {
            const auto tried =
                values.contains(weight.flag) ? values.at(weight.flag) : usualValues(weight, scoring.final);
            if (all.size() + grid.size() * tried.size() > kMaxTuningSettings)
                throw UsageError(
                    QString("The grid has more than %1 settings. Try fewer values.").arg(kMaxTuningSettings));
            std::vector<SearchOptions> wider;
            for (SearchOptions options : grid) {
                for (const double value : std::set(tried.begin(), tried.end())) {
                    options.*weight.value = value;
                    wider.push_back(options);
                }
            }
            grid = std::move(wider);
        }
        all.insert(all.end(), grid.begin(), grid.end());
    }
    std::ranges::for_each(all, &SearchOptions::validate);
    return all;
}

std::vector<double> plateauScores(const std::vector<Run>& runs) {
    std::vector<double> sums(runs.size());
    std::vector<int> counts(runs.size());
    for (const Weight& weight : kWeights) {
        // The runs that differ in this weight alone, in its order.
        std::map<QString, std::map<double, int>> rows;
        for (int run = 0; run < runs.size(); ++run) {
            SearchOptions options = *runs[run].options;
            const double value = std::exchange(options.*weight.value, 0);
            rows[specOf(options)][value] = run;
        }
        for (const auto& [spec, row] : rows) {
            for (auto left = row.begin(), right = std::next(left); right != row.end(); ++left, ++right) {
                sums[left->second] += runs[right->second].total.bleu();
                sums[right->second] += runs[left->second].total.bleu();
                ++counts[left->second];
                ++counts[right->second];
            }
        }
    }
    for (int run = 0; run < runs.size(); ++run) {
        const double own = runs[run].total.bleu();
        // Counting the run itself among its neighbours keeps the worse of two settings from tying with the better.
        sums[run] = (own + (own + sums[run]) / (1 + counts[run])) / 2;
    }
    return sums;
}

Experiment tune(const Engine& engine, const ExperimentSetup& setup, const TuningPlan& plan, const Progress& progress) {
    const std::vector<SearchOptions> settings = plan.settings();
    ExperimentRunner runner(engine, setup, progress);
    Experiment experiment = runner.run(settings, ExperimentRunner::Length::Budget);
    experiment.kind = Experiment::Kind::Tuning;

    // A budget flatters a setting that runs away. Its true score may lose it its place, so pick again.
    for (;;) {
        std::vector<SearchOptions> inexact;
        for (const int pick : tuningPicks(experiment.runs))
            if (experiment.runs[pick].overBudget > 0)
                inexact.push_back(settings[pick]);
        if (inexact.empty())
            break;
        Experiment exact = runner.run(inexact, ExperimentRunner::Length::Full);
        for (std::size_t i = 0; i < inexact.size(); ++i)
            experiment.runs[experiment.find(inexact[i])] = std::move(exact.runs[i]);
        experiment.cost.computed += exact.cost.computed;
        experiment.cost.seconds += exact.cost.seconds;
    }

    for (const int pick : tuningPicks(experiment.runs))
        experiment.runs[pick].chosen = true;
    for (std::size_t run = 1; run < experiment.runs.size(); ++run)
        experiment.runs[run].baseline = 0;
    summarise(experiment, progress);
    return experiment;
}

const Run* bestCoverageRun(const Experiment& tuning) {
    const Run* best = nullptr;
    for (const Run& run : tuning.runs)
        if (run.chosen && run.options->scoring.final.cs && run.options->alpha > 0 &&
            (best == nullptr || run.total.bleu() > best->total.bleu()))
            best = &run;
    return best;
}

ModelSettings withTuned(ModelSettings settings, const Experiment& tuning) {
    const ModelSettings before = settings;
    if (settings.attention != tuning.attention) {
        // Weights for coverage mean nothing under another attention.
        std::erase_if(settings.tuned,
                      [](const auto& entry) { return entry.second.scoring.final.cs || entry.second.scoring.final.cp; });
        settings.attention = tuning.attention;
    }
    for (const Run& run : tuning.runs) {
        if (!run.chosen)
            continue;
        SearchOptions options = before.optionsFor(run.options->scoring);
        for (const Weight& weight : weightsOf(options.scoring.final))
            options.*weight.value = *run.options.*weight.value;
        settings.tuned[options.scoring.name] = options;
    }
    if (const Run* best = bestCoverageRun(tuning))
        settings.scoring = best->options->scoring;
    return settings;
}

} // namespace beamscope
