#pragma once

#include "ui/inspect/inspect_state.h"
#include "ui/inspect/workbench.h"
#include "ui/session.h"

#include <QTimer>
#include <QUndoStack>

namespace beamscope {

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
    /// The list that is being replayed, if it is another toolkit's. Settings then rerank it.
    const std::shared_ptr<const NBest>& imported() const { return imported_; }
    /// The session's, unless the sentence or the list has settings of its own.
    SearchOptions options() const { return ownOptions_.value_or(session_.options()); }
    void setOptions(const SearchOptions& options);
    /// Gives this sentence settings of its own, such as those of a retry that Translate made.
    void setOwnOptions(const std::optional<SearchOptions>& options);
    bool hasOwnOptions() const { return ownOptions_.has_value(); }
    /// That of the chosen leg. Null until a model is open.
    std::shared_ptr<const Engine> engine() const { return secondLeg_ ? session_.engine()->onward : session_.engine(); }
    /// For an engine that goes through English. The second leg has its model's own settings. Set its sentence next.
    void setSecondLeg(bool second);
    bool secondLeg() const { return secondLeg_; }

    const Steering& steering() const { return steering_; }
    /// One step of history(), which may change the settings too.
    void steer(const QString& title, const Steering& steering, const std::optional<SearchOptions>& options = {});
    QUndoStack& history() { return history_; }

    /// Whether the state shows the ended search that was last asked for, and bench() is its tree.
    bool settled() const { return settled_; }
    /// Whether rested() has been sent for it too.
    bool resting() const { return settled_ && !rest_.isActive(); }
    const std::shared_ptr<Workbench>& bench() const { return bench_; }
    const std::shared_ptr<LazyReader>& reader() const { return reader_; }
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
    void rerankImported();

    Session& session_;
    InspectState& state_;
    Channel channel_;
    Channel trash_;
    QTimer rest_;
    QUndoStack history_;
    QString text_;
    Steering steering_;
    std::shared_ptr<Workbench> bench_;
    std::shared_ptr<const NBest> imported_;
    std::optional<SearchOptions> ownOptions_;
    std::shared_ptr<LazyReader> reader_ = std::make_shared<LazyReader>();
    bool secondLeg_ = false;
    bool searchedBench_ = false;
    bool active_ = false;
    bool settled_ = false;
    bool replaying_ = false;
};

} // namespace beamscope
