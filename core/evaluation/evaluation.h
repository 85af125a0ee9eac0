#pragma once

#include "core/evaluation/runner.h"

namespace beamscope {

struct EvaluationPlan {
    std::vector<SearchOptions> settings;
    /// What each run is compared with; it joins the runs if it is not among them.
    SearchOptions baseline;
    /// Whether the baseline takes the beam size of the run that it is compared with.
    bool baselineAtSameBeam = true;

    /// Adds a setting at each of these beam sizes.
    void add(SearchOptions options, const std::vector<int>& beams);
};

/// Translates the corpus with each setting and scores the results. Throws Error or Cancelled.
Experiment evaluate(const Engine& engine, const ExperimentSetup& setup, const EvaluationPlan& plan,
                    const Progress& progress = {});

/// Scores files of given translations, comparing the others with the first. Throws Error or Cancelled.
Experiment evaluateFiles(Corpus corpus, const QStringList& paths, const Progress& progress = {});

} // namespace beamscope
