#pragma once

#include "core/lessons/lesson.h"
#include "ui/export.h"

namespace beamscope {

/// One HTML file with every step, its searches to step through, and its answer behind a click.
Export lessonPage(const std::shared_ptr<const Lesson>& lesson, const Facts& facts);

/// A PDF on A4 with every step's text, figures and task, and with its answer or room for one.
Export lessonHandout(const std::shared_ptr<const Lesson>& lesson, const Facts& facts, bool answers);

} // namespace beamscope
