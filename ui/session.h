#pragma once

#include "core/analysis/steering.h"
#include "core/translation/engine.h"
#include "ui/worker.h"

namespace beamscope {

/// A sentence to open in Inspect. What is left out stays as it is.
struct InspectRequest {
    QString source;
    std::optional<SearchOptions> options;
    std::optional<AttentionChoice> attention;
    QString translation; ///< one to ask "why not?" about
    Steering steering;
    bool secondLeg = false; ///< the source is the English that an engine with two legs goes through
    QString system;         ///< the file whose system wrote `translation`, unless the user did
};

/// What the pages share: the worker, the model and the settings of the search.
class Session : public QObject {
    Q_OBJECT
public:
    /// Changes a model's tuned settings before anything is decoded with them. It may throw.
    using Adjust = std::function<void(const Engine& engine, SearchOptions& options, AttentionChoice& attention)>;

    /// With `threadsOf`, the session has its own model and settings but that session's threads.
    explicit Session(const Session* threadsOf = nullptr, QObject* parent = nullptr);

    /// The only thread on which a model may run.
    const std::shared_ptr<Worker>& worker() const { return worker_; }
    /// A thread for waiting on the network and the disk.
    const std::shared_ptr<Worker>& downloader() const { return downloader_; }

    /// Null until a model is open. Jobs capture a copy.
    const std::shared_ptr<const Engine>& engine() const { return engine_; }
    const ModelOptions& modelOptions() const { return modelOptions_; }
    /// Downloads, loads and calibrates. The present model answers until then, and stays if this fails.
    /// With `swapping`, swapped() is sent when it is open.
    void openModel(const QString& name, const ModelOptions& options = {}, Adjust adjust = {}, bool swapping = false);
    void cancelOpening();
    /// The name of the model that is being opened, or nothing.
    const QString& opening() const { return opening_; }
    /// Takes a model that is already open, with its tuned settings.
    void setEngine(std::shared_ptr<const Engine> engine, const ModelOptions& options = {}, const Adjust& adjust = {});

    /// The precision and threads for models that are opened by their languages.
    void setModelOptions(const ModelOptions& options) { modelOptions_ = options; }

    /// Asks the window for the best model for a pair. It may first offer a download.
    void setLanguages(const QString& from, const QString& to) { emit languagesRequested(from, to); }
    /// The start of a source that the user has typed or opened. The window may open a model for its language.
    void offerText(const QString& text) { emit textOffered(text); }

    const SearchOptions& options() const { return options_; }
    /// Settings out of range are refused with failed().
    void setOptions(const SearchOptions& options);
    /// Takes the model's tuned values for a scoring, and keeps the beam size and length limit.
    void setScoring(const Scoring& scoring);
    const AttentionChoice& attention() const { return attention_; }
    void setAttention(const AttentionChoice& attention);

    void inspect(const InspectRequest& request) { emit inspectRequested(request); }
    void showStatus(const QString& text) { emit statusChanged(text); }
    /// Shows the message in the window's banner.
    void showError(const QString& message) { emit failed(message); }

signals:
    /// options() and attention() have changed with it, and send no signal of their own.
    void engineChanged();
    /// The languages have changed places, so the translation is to become the source. engineChanged() follows.
    void swapped();
    void optionsChanged();
    void attentionChanged();
    /// Any of the three above.
    void changed();
    void openingChanged();
    void openingProgressed(const QString& what, qint64 done, qint64 total);
    void failed(const QString& message);
    void statusChanged(const QString& text);
    void languagesRequested(const QString& from, const QString& to);
    void textOffered(const QString& text);
    void inspectRequested(const beamscope::InspectRequest& request);

private:
    void setOpening(const QString& name);

    std::shared_ptr<Worker> worker_;
    std::shared_ptr<Worker> downloader_;
    Channel download_;
    Channel load_;
    QString opening_;
    std::shared_ptr<const Engine> engine_;
    ModelOptions modelOptions_;
    SearchOptions options_;
    AttentionChoice attention_;
};

/// "t5-small", of a hub name or a folder.
QString shortModelName(const QString& name);
/// "Chinese → English · teaching model".
QString describeEngine(const Engine& engine);

} // namespace beamscope
