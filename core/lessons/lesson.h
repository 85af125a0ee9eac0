#pragma once

#include "core/lessons/prose.h"

#include <QJsonObject>

namespace beamscope {

inline const QString kLessonSuffix = QStringLiteral(".lesson.json");

/// The views of Inspect that a step may show or point at.
inline const QStringList kLessonViews{"search", "map", "beam", "attention", "hypotheses", "findings", "margin"};

struct LessonSentence {
    QString text;
    QString meaning;
    std::vector<Gloss> words;
};

struct LessonSearch {
    QString sentence; ///< its name
    SearchOptions options;
    QString translation;                      ///< if there is one, it is scored instead of searched for
    std::optional<AttentionChoice> attention; ///< none takes the lesson's
};

/// What the views are set to.
struct Scene {
    QString search; ///< its name
    int step = 0;   ///< from 1; 0 is the last
    int rank = 1;   ///< of the selected hypothesis
    QString beside; ///< the name of a given translation to draw into the beam
    bool operator==(const Scene&) const = default;
};

struct LessonChoice {
    Prose text;
    Expression right; ///< what was decoded decides, not the author
};

/// The learner either works the views until a condition holds, or predicts by choosing.
struct LessonTask {
    Prose prompt;
    std::optional<Expression> until;
    std::vector<LessonChoice> choices;
    Scene outcome;     ///< a scene that solves it, or the one that shows the answer
    Prose explanation; ///< shown afterwards
};

struct LessonStep {
    QString title;
    Prose text;
    Scene scene;
    QStringList views;
    QString watch; ///< one of `views`
    LessonTask task;
};

/// See docs/lessons.md for the file.
struct Lesson {
    QString path;
    QString title;
    QString summary;
    QString credit;
    QString model;
    std::optional<AttentionChoice> attention; ///< none takes the model's own
    std::map<QString, LessonSentence> sentences;
    std::map<QString, LessonSearch> searches;
    std::vector<LessonStep> steps;

    /// Throws Error, naming the file, the place in it and the fault.
    static Lesson read(const QString& path);
    static Lesson fromJson(const QJsonObject& object, const QString& path);

    const LessonSentence& sentenceOf(const Scene& scene) const {
        return sentences.at(searches.at(scene.search).sentence);
    }
};

/// Where a teacher's own lessons go.
QString lessonFolder();
/// The lessons that ship with Beamscope, then those in lessonFolder(), each by file name.
QStringList lessonPaths();

} // namespace beamscope
