#include "ui/session.h"

#include "core/storage/routes.h"
#include "core/text/language_code.h"

#include <QDir>

namespace beamscope {

Session::Session(const Session* threadsOf, QObject* parent)
    : QObject(parent), worker_(threadsOf != nullptr ? threadsOf->worker_ : std::make_shared<Worker>()),
      downloader_(threadsOf != nullptr ? threadsOf->downloader_ : std::make_shared<Worker>()), download_(downloader_),
      load_(worker_, Priority::Soon) {
    for (Channel* channel : {&download_, &load_}) {
        connect(channel, &Channel::progressed, this, &Session::openingProgressed);
        connect(channel, &Channel::failed, this, [this](const QString& message) {
            setOpening({});
            emit failed(message);
        });
    }
    for (const auto signal : {&Session::engineChanged, &Session::optionsChanged, &Session::attentionChanged})
        connect(this, signal, this, &Session::changed);
}

void Session::openModel(const QString& name, const ModelOptions& options, Adjust adjust, bool swapping) {
    load_.cancel();
    download_.cancel();
    setOpening(name);
    const auto load = [this, name, options, swapping, adjust = std::move(adjust)](bool reader) {
        ModelOptions possible = options;
        possible.reader = options.reader && reader;
        load_.run(
            [name, possible](const Job& job) {
                return std::make_shared<const Engine>(Engine::open(name, possible, job.progress));
            },
            [this, options, swapping, adjust](std::shared_ptr<const Engine> engine) {
                if (swapping)
                    emit swapped();
                setEngine(std::move(engine), options, adjust);
            });
    };
    if (Engine::isAtHand(name) && !Engine::lacksReader(name, options))
        load(true);
    else // a slow server must not hold up the model's thread, so the files are fetched on another
        download_.run([name, options](const Job& job) { return Engine::fetch(name, options, job.progress); }, load);
}

void Session::cancelOpening() {
    download_.cancel();
    load_.cancel();
    setOpening({});
}

void Session::setOpening(const QString& name) {
    if (std::exchange(opening_, name) != name)
        emit openingChanged();
}

void Session::setEngine(std::shared_ptr<const Engine> engine, const ModelOptions& options, const Adjust& adjust) {
    engine_ = std::move(engine);
    modelOptions_ = options;
    options_ = engine_->settings.defaults();
    attention_ = engine_->settings.attention;
    QString refusal;
    try {
        SearchOptions adjusted = options_;
        AttentionChoice attention = attention_;
        if (adjust)
            adjust(*engine_, adjusted, attention);
        adjusted.validate();
        attention.validate(engine_->model->info().layers, engine_->model->info().heads);
        options_ = adjusted;
        attention_ = attention;
    } catch (const std::exception& error) {
        refusal = tr("%1 The model's own settings are used instead.").arg(error.what());
    }
    cancelOpening();
    emit engineChanged();
    if (!refusal.isEmpty())
        emit failed(refusal);
}

void Session::setOptions(const SearchOptions& options) {
    try {
        options.validate();
    } catch (const std::invalid_argument& error) {
        emit failed(error.what());
        return;
    }
    if (std::exchange(options_, options) != options_)
        emit optionsChanged();
}

void Session::setScoring(const Scoring& scoring) {
    SearchOptions options = engine_ ? engine_->settings.optionsFor(scoring) : options_;
    options.scoring = scoring;
    options.beam = options_.beam;
    options.maxLength = options_.maxLength;
    setOptions(options);
}

void Session::setAttention(const AttentionChoice& attention) {
    if (attention_ == attention)
        return;
    attention_ = attention;
    emit attentionChanged();
}

QString shortModelName(const QString& name) {
    return name == kTeachingModel ? Session::tr("teaching model") : QDir::cleanPath(name).section('/', -1);
}

QString describeEngine(const Engine& engine) {
    QString name = shortModelName(engine.name);
    if (engine.onward)
        name += kLegSeparator + shortModelName(engine.onward->name);
    if (engine.from().isEmpty() || engine.to().isEmpty())
        return name;
    return QString("%1 → %2  ·  %3").arg(englishNameOf(engine.from()), englishNameOf(engine.to()), name);
}

} // namespace beamscope
