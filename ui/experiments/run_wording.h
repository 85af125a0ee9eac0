#pragma once

#include "core/evaluation/experiment.h"

namespace beamscope {

/// 0 for given translations.
int beamOfRun(const Run& run);

/// `LN+CS`, as the paper writes it.
QString scoringLabel(const Scoring& scoring);
/// What a run is called across beam sizes: `CS`, with the weights if others differ from it in nothing else.
QString settingTitle(const Experiment& experiment, const Run& run);
/// `CS at beam 10`
QString runTitle(const Experiment& experiment, int run);
/// The least that tells a run from another one.
QString contrastTitle(const Experiment& experiment, int run, int other);
/// What a run gains over its baseline, and whether chance could explain that.
QString runVerdict(const Experiment& experiment, int run);
/// All of a run's figures, one to a line.
QString runDetails(const Experiment& experiment, int run);

} // namespace beamscope
