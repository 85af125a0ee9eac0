#pragma once

#include "core/lessons/lesson.h"
#include "ui/inspect/inspect_state.h"

namespace beamscope {

/// The given translation that a scene draws beside its search, or null.
std::shared_ptr<const Mine> besideIn(const Scene& scene, const Facts& facts);

/// Sets the step, the selection and the given translation of a state that shows the scene's search.
void applyScene(InspectState& state, const Scene& scene, const Facts& facts);

} // namespace beamscope
