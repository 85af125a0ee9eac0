#pragma once

#include "core/evaluation/experiment.h"

namespace beamscope {

inline constexpr int kResamples = 1000;

/// Adds up every run and groups the lines by length. Featured runs also get intervals and their gain over their
/// baseline, by paired bootstrap resampling of the sentences (Koehn 2004) with a fixed seed. Throws Cancelled.
void summarise(Experiment& experiment, const Progress& progress = {});

} // namespace beamscope
