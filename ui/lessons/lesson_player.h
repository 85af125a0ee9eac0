#pragma once

#include "core/lessons/lesson.h"
#include "ui/session.h"

namespace beamscope {

class InspectPage;

/// Takes a lesson step by step: decodes it, sets up Inspect's views and notices when the learner has solved a task.
class LessonPlayer : public QObject {
    Q_OBJECT
public:
    /// `inspect` has a session of its own, so that a lesson changes nothing on the other pages.
    LessonPlayer(const Session& shared, InspectPage& inspect, QObject* parent);

    /// A step past the end is the last.
    void open(std::shared_ptr<const Lesson> lesson, int step = 0);
    const std::shared_ptr<const Lesson>& lesson() const { return lesson_; }
    /// Whether the lesson names a model that may have to be downloaded, which only openModel() does.
    bool needsConsent() const;
    void openModel();

    /// Null until the lesson is decoded.
    const LessonStep* step() const { return facts_ ? &lesson_->steps[index_] : nullptr; }
    const std::optional<Facts>& facts() const { return facts_; }
    int stepIndex() const { return index_; }
    void goTo(int step);
    bool solved() const { return solved_; }
    /// Takes the learner's answer, or with −1 gives the task up, and shows the outcome.
    void resolve(int choice);

signals:
    /// The lesson is being decoded, or waits for its model.
    void waiting();
    void stepStarted(const beamscope::Facts& facts);
    /// `choice` is −1 if there was none.
    void stepSolved(const beamscope::Facts& facts, int choice, bool byLearner);
    void failed(const QString& message);

private:
    void decode();
    void showScene(const Scene& scene, bool afresh);
    void followViews();
    void keepLessonWeights();

    const Session& shared_;
    Session& session_;
    InspectPage& inspect_;
    std::shared_ptr<const Lesson> lesson_;
    std::optional<Facts> facts_;
    std::optional<Scene> coming_; ///< its step and rank wait for the search to end
    Scoring scoring_;             ///< the last one seen
    int index_ = 0;
    bool solved_ = false;
    Channel channel_;
};

} // namespace beamscope
