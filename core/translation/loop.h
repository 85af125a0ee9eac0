#pragma once

#include "core/translation/strategies.h"

namespace beamscope {

/// Generates, checks and chooses: one translation for each segment, by the translator's own model. Throws Cancelled.
std::vector<Translation> translateTogether(const Translator& translator, std::span<const Segment> segments,
                                           const Progress& progress);

/// The checked outcome of each plan. Throws Cancelled.
std::vector<Answer> carryOut(const Translator& translator, std::vector<Plan> plans, ReviewDepth depth,
                             const Progress& progress);

} // namespace beamscope
