#pragma once

#include "core/evaluation/experiment.h"

namespace beamscope {

/// "+0.42" or "−0.10".
QString signedText(double value, int decimals = 2);
/// "+0.42 [+0.10, +0.75]"
QString gainText(const Interval& gain, int decimals = 2);

/// Which sentences, which model and which tokenizer.
QString scopeText(const Experiment& experiment);
/// What sharing the trees saved, and how much was known from before. Empty for given translations.
QString costText(const Experiment& experiment);

/// A table for the terminal: every run of an evaluation, or tuning's picks.
QString tableText(const Experiment& experiment);

} // namespace beamscope
