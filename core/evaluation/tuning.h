#pragma once

#include "core/evaluation/run_spec.h"
#include "core/evaluation/runner.h"

namespace beamscope {

inline constexpr int kMaxTuningSettings = 5000;

struct TuningPlan {
    std::vector<Scoring> scorings;
    int beam = 10;
    /// Values to try, by the weight's flag. A weight that is left out gets a range that suits each scoring.
    std::map<std::string, std::vector<double>> values;

    /// `base`, which every gain is measured from, then each scoring's grid. Throws std::invalid_argument.
    std::vector<SearchOptions> settings() const;
};

/// For each run, the mean of its own BLEU and that of its neighbourhood, up to one step away in one weight. The best
/// of a noisy grid is mostly luck; the best of this is on a plateau.
std::vector<double> plateauScores(const std::vector<Run>& runs);

/// Searches the grids and marks one run of each scoring as chosen. A chosen run's figures are exact: where it met the
/// length budget, it is decoded again without one. Throws Error or Cancelled.
Experiment tune(const Engine& engine, const ExperimentSetup& setup, const TuningPlan& plan,
                const Progress& progress = {});

/// The chosen run with the best BLEU among those that use the coverage score; null if none does.
const Run* bestCoverageRun(const Experiment& tuning);

/// `settings` with the chosen weights, and the best coverage run's scoring as the default. Beam sizes stay.
ModelSettings withTuned(ModelSettings settings, const Experiment& tuning);

} // namespace beamscope
