#include "ui/inspect/inspector.h"

#include "core/model/n_best.h"
#include "core/search/decoding.h"

#include <QElapsedTimer>

namespace beamscope {
namespace {

constexpr int kGrowthFrameMs = 30;
/// A search that follows a slider replaces the last one at a stroke, unless it takes longer than this.
constexpr int kGrowthPatienceMs = 200;
constexpr int kRestMs = 150;

struct SearchOutcome {
    std::shared_ptr<const Inspection> inspection;
    qint64 computed = 0; ///< prefixes
    qint64 reused = 0;
    qint64 milliseconds = 0;
};

} // namespace

class Inspector::SteerCommand : public QUndoCommand {
public:
    SteerCommand(Inspector& inspector, const QString& title, Steering steering, std::optional<SearchOptions> options)
        : QUndoCommand(title), inspector_(inspector), steering_(std::move(steering)), options_(options) {}

    void undo() override { redo(); }

    void redo() override {
        std::swap(inspector_.steering_, steering_);
        if (options_)
            inspector_.setOptions(std::exchange(*options_, inspector_.options()));
        inspector_.state_.select({});
        emit inspector_.steeringChanged();
        if (inspector_.steering_.context != steering_.context) // the tree holds what the model said after that one
            inspector_.renewBench();
        else
            inspector_.search();
    }

private:
    Inspector& inspector_;
    Steering steering_;
    std::optional<SearchOptions> options_;
};

Inspector::Inspector(Session& session, InspectState& state)
    : session_(session), state_(state), channel_(session.worker()), trash_(session.worker(), Priority::Soon) {
    rest_.setSingleShot(true);
    connect(&rest_, &QTimer::timeout, this, &Inspector::rested);
    connect(&session, &Session::optionsChanged, this, &Inspector::search);
    connect(&session, &Session::attentionChanged, this, &Inspector::renewBench);
    connect(&session, &Session::engineChanged, this, [this] {
        secondLeg_ = false;
        dropSteering(); // its tokens were another model's
        if (!replaying_)
            ownOptions_.reset();
        renewBench();
    });
    connect(&channel_, &Channel::failed, this, [this](const QString& message) {
        state_.show(nullptr);
        emit failed(message);
    });
}

void Inspector::setSentence(const QString& text) {
    if (text == text_ && !replaying_)
        return;
    text_ = text;
    replaying_ = false;
    imported_.reset();
    if (!secondLeg_)
        ownOptions_.reset();
    dropSteering();
    renewBench();
}

void Inspector::setActive(bool active) {
    active_ = active;
    if (!active || !settled_)
        search();
}

void Inspector::replay(std::shared_ptr<const Inspection> inspection) {
    replaying_ = true;
    secondLeg_ = false;
    imported_ = inspection->imported;
    ownOptions_ = inspection->trace.options;
    dropSteering();
    renewBench();
    state_.show(nullptr);
    state_.show(std::move(inspection));
}

void Inspector::setOptions(const SearchOptions& options) {
    if (!ownOptions_) {
        session_.setOptions(options);
        return;
    }
    ownOptions_ = options;
    search();
}

void Inspector::setSecondLeg(bool second) {
    second = second && session_.engine() && session_.engine()->onward;
    if (std::exchange(secondLeg_, second) == second)
        return;
    ownOptions_ = second ? std::optional(engine()->settings.defaults()) : std::nullopt;
    text_.clear();
    dropSteering();
    renewBench();
}

void Inspector::setOwnOptions(const std::optional<SearchOptions>& options) {
    if (std::exchange(ownOptions_, options) != options)
        search();
}

void Inspector::rerankImported() {
    channel_.run([list = imported_, options = options()](
                     const Job&) { return std::make_shared<const Inspection>(rerank(list, options)); },
                 [this](std::shared_ptr<const Inspection> inspection) {
                     state_.show(std::move(inspection));
                     rest_.start(kRestMs);
                 });
}

void Inspector::steer(const QString& title, const Steering& steering, const std::optional<SearchOptions>& options) {
    if (steering != steering_ || (options && *options != this->options()))
        history_.push(new SteerCommand(*this, title, steering, options));
}

void Inspector::dropSteering() {
    history_.clear();
    steering_ = {};
    emit steeringChanged();
}

void Inspector::discard(std::shared_ptr<void> garbage) {
    if (garbage)
        trash_.run([garbage = std::move(garbage)](const Job&) {}, [] {});
}

void Inspector::renewBench() {
    discard(std::exchange(bench_, nullptr));
    if (session_.engine() && !replaying_ && !text_.trimmed().isEmpty())
        bench_ = std::make_shared<Workbench>(
            engine(), text_, secondLeg_ ? engine()->settings.attention : session_.attention(), steering_.context);
    searchedBench_ = false;
    settled_ = false;
    emit benchChanged();
    search();
}

void Inspector::search() {
    settled_ = false;
    rest_.stop();
    emit unsettled();
    if (imported_) {
        rerankImported();
        return;
    }
    if (!bench_ || !active_) {
        channel_.cancel();
        if (!bench_ && !replaying_)
            state_.show(nullptr);
        return;
    }
    const auto work = [bench = bench_, options = options(), steering = steering_, again = searchedBench_,
                       state = &state_](const Job& job) {
        QElapsedTimer clock;
        clock.start();
        const Sentence& sentence = bench->sentence();
        BeamSearch search(sentence.tree, options, constraintsFor(bench->model(), sentence, steering));
        const auto inspect = [&] { return bench->inspect(search.trace()); };
        const std::size_t known = sentence.tree->computed();
        for (qint64 due = again ? kGrowthPatienceMs : kGrowthFrameMs; advance({&search, 1});) {
            job.progress.check();
            if (clock.elapsed() >= due) {
                job.post([state, grown = inspect()] { state->show(grown); });
                due = clock.elapsed() + kGrowthFrameMs;
            }
        }
        const qint64 computed = sentence.tree->computed() - known;
        return SearchOutcome{inspect(), computed, std::max<qint64>(0, search.visited() - computed), clock.elapsed()};
    };
    channel_.run(work, [this](const SearchOutcome& outcome) {
        const bool again = std::exchange(searchedBench_, true);
        state_.show(outcome.inspection);
        settled_ = true;
        session_.showStatus(
            again ? tr("Searched again in %1 ms: %2 prefixes reused, %3 computed")
                        .arg(outcome.milliseconds)
                        .arg(outcome.reused)
                        .arg(outcome.computed)
                  : tr("Searched in %1 ms: %2 prefixes computed").arg(outcome.milliseconds).arg(outcome.computed));
        rest_.start(again ? kRestMs : 0);
        emit finished();
    });
}

} // namespace beamscope
