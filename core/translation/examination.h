#pragma once

#include "core/storage/model_records.h"

namespace beamscope {

struct Engine;
struct Progress;

/// Has one leg translate a few built-in sentences, and the second reader judge them. This catches a broken conversion
/// or a wrongly loaded checkpoint, not a merely weak model. Nothing if there is no reader, or it does not know the
/// languages. Throws Cancelled.
std::optional<Examination> examine(const Engine& leg, const Progress& progress);

} // namespace beamscope
