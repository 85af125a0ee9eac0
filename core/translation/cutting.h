#pragma once

#include "core/translation/masking.h"

namespace beamscope {

/// A task's source with digits for its codes, so that no phrase ends within one.
QString solidSource(const Task& task);

/// One task for each of these parts of a task's source, which together are all of it.
std::vector<Task> cut(const Task& task, const std::vector<Span>& parts);

/// A task in the parts that the model can be trusted with: usually just one.
std::vector<Task> reliableParts(const Translator& translator, const Task& task);

} // namespace beamscope
