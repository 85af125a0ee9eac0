#pragma once

#include "core/translation/masking.h"

namespace beamscope {

/// The stretches of a passage's source that hold these parts of the model's text. Together they are all of it.
std::vector<Span> sourceParts(const Masked& masked, const std::vector<Span>& parts);

/// The stretches of a passage's source to translate apart. There is just one if the model can be trusted with the
/// whole.
std::vector<Span> reliableParts(const Model& model, const Masked& masked);

} // namespace beamscope
