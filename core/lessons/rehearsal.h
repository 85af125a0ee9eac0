#pragma once

#include "core/lessons/lesson.h"
#include "core/translation/engine.h"

namespace beamscope {

/// Runs all of a lesson's searches, those of one sentence over one tree. Throws Error or Cancelled.
Facts decodeLesson(const Lesson& lesson, const Engine& engine, const Progress& progress = {});

/// The facts with a scene on screen.
Facts withScene(Facts facts, const Scene& scene);

/// A step as a learner who solves it would read it.
struct RehearsedStep {
    QString script;
    int claims = 0;
    /// Claims that fail, a task that is solved from the start or not by its outcome, a question without just one
    /// answer.
    QStringList faults;
};

RehearsedStep rehearse(const LessonStep& step, const Facts& facts);

} // namespace beamscope
