#pragma once

#include "ui/inspect/inspect_state.h"
#include "ui/session.h"

#include <QTimer>
#include <QUndoStack>

namespace beamscope {

/// One sentence with its model and its tree. The window's thread only hands it to jobs.
class Workbench {
public:
    Workbench(std::shared_ptr<const Engine> engine, QString text, AttentionChoice attention)
        : engine_(std::move(engine)), text_(std::move(text)), attention_(std::move(attention)) {}

    const Engine& engine() const { return *engine_; }
    const Model& model() const { return *engine_->model; }
    /// For the worker only.
    const Sentence& sentence();

private:
    std::shared_ptr<const Engine> engine_;
    QString text_;
    AttentionChoice attention_;
    std::optional<Sentence> sentence_;
};

/// Keeps a state showing the real search of one sentence under the session's settings and the user's steering.
class Inspector : public QObject {
    Q_OBJECT
public:
    Inspector(Session& session, InspectState& state);

    Session& session() const { return session_; }
    InspectState& state() const { return state_; }

    /// Another sentence drops the steering. Any ends a replay.
    void setSentence(const QString& text);
    /// Nothing is searched while nobody looks.
    void setActive(bool active);
    /// Shows a stored search instead, with no model.
    void replay(std::shared_ptr<const Inspection> inspection);
    bool replaying() const { return replaying_; }

    const Steering& steering() const { return steering_; }
    /// One step of history(), which may change the settings too.
    void steer(const QString& title, const Steering& steering, const std::optional<SearchOptions>& options = {});
    QUndoStack& history() { return history_; }

    /// Whether the state shows the ended search that was last asked for, and bench() is its tree.
    bool settled() const { return settled_; }
    /// Whether rested() has been sent for it too.
    bool resting() const { return settled_ && !rest_.isActive(); }
    const std::shared_ptr<Workbench>& bench() const { return bench_; }
    /// Lets the worker free something large.
    void discard(std::shared_ptr<void> garbage);

signals:
    /// What is shown is out of date, and so is any work on it.
    void unsettled();
    /// The search has ended and is shown.
    void finished();
    /// It has stood for a moment: the time for costly questions, which would slow a moving slider.
    void rested();
    void benchChanged();
    void steeringChanged();
    void failed(const QString& message);

private:
    class SteerCommand;

    void renewBench();
    void dropSteering();
    void search();

    Session& session_;
    InspectState& state_;
    Channel channel_;
    Channel trash_;
    QTimer rest_;
    QUndoStack history_;
    QString text_;
    Steering steering_;
    std::shared_ptr<Workbench> bench_;
    bool searchedBench_ = false;
    bool active_ = false;
    bool settled_ = false;
    bool replaying_ = false;
};

} // namespace beamscope
