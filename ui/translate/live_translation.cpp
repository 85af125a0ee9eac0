#include "ui/translate/live_translation.h"

#include "core/text/language.h"

namespace beamscope {
namespace {

constexpr int kUrgentSentences = 8;
constexpr int kBulkSentences = 64; ///< enough to fill the model's batches, few enough to show steady progress

} // namespace

class LiveTranslation::ChoiceCommand : public QUndoCommand {
public:
    ChoiceCommand(LiveTranslation& live, quint64 id, Document::Shared translation, const QString& title)
        : QUndoCommand(title), live_(live), id_(id), other_(std::move(translation)) {}

    void undo() override { redo(); }
    void redo() override {
        const int item = live_.document_.itemWithId(id_);
        if (item < 0)
            return;
        const Document::Shared shown = live_.document_.items()[item].translation;
        emit live_.changed(live_.document_.choose({{item, std::exchange(other_, shown)}}));
        emit live_.chosen();
    }

private:
    LiveTranslation& live_;
    quint64 id_;
    Document::Shared other_;
};

LiveTranslation::LiveTranslation(Session& session)
    : session_(session), urgent_(session.worker(), Priority::Soon), bulk_(session.worker(), Priority::Background) {
    connect(&session, &Session::changed, this, &LiveTranslation::followSession);
    for (Channel* channel : {&urgent_, &bulk_})
        connect(channel, &Channel::failed, this, [this](const QString& message) {
            stop();
            session_.showError(message);
        });
    followSession();
}

void LiveTranslation::setSource(const QString& text, Span visible, int caret) {
    visible_ = visible;
    caret_ = caret;
    stopped_ = false;
    emit changed(document_.setSource(text));
    if (held_ && session_.engine())
        release();
    // What was urgent may just have been typed over.
    const QStringList wanted = document_.pendingSources(document_.itemAt(visible_.start, true), kBulkSentences);
    if (std::ranges::none_of(urgentSources_, [&](const QString& source) { return wanted.contains(source); }))
        urgent_.cancel();
    if (wanted.isEmpty())
        bulk_.cancel();
    schedule();
}

void LiveTranslation::setLineBreaks(LineBreaks breaks) {
    emit changed(document_.setLineBreaks(breaks));
    schedule();
}

void LiveTranslation::setFocus(Span visible, int caret) {
    visible_ = visible;
    caret_ = caret;
    schedule();
}

void LiveTranslation::setShown(bool shown) {
    shown_ = shown;
    schedule();
}

void LiveTranslation::cancelWork() {
    urgent_.cancel();
    bulk_.cancel();
}

void LiveTranslation::stop() {
    stopped_ = true;
    cancelWork();
    emit stateChanged();
}

void LiveTranslation::resume() {
    stopped_ = false;
    release();
}

std::optional<Translator> LiveTranslation::translator() const {
    if (!session_.engine())
        return std::nullopt;
    return Translator{*session_.engine(), session_.attention(), session_.options()};
}

void LiveTranslation::choose(quint64 id, Translation translation, const QString& title) {
    choices_.push(new ChoiceCommand(*this, id, std::make_shared<const Translation>(std::move(translation)), title));
}

Case LiveTranslation::snapshot() const {
    Case work{document_.source(), document_.lineBreaks(), madeWith_};
    for (const Document::Item& item : document_.items())
        if (!item.pending)
            work.translations[item.segment.span.start] = item.translation;
    return work;
}

void LiveTranslation::restore(const Case& work, bool hold) {
    cancelWork();
    choices_.clear();
    parked_.clear();
    stopped_ = false;
    emit changed(document_.setSource({}));
    document_.invalidate(true);
    document_.setLineBreaks(work.breaks);
    emit changed(document_.setSource(work.text));
    std::map<int, Document::Shared> byItem;
    for (const auto& [start, translation] : work.translations)
        byItem[document_.itemAt(start, true)] = translation;
    emit changed(document_.choose(byItem));
    madeWith_ = work.madeWith;
    held_ = hold && !madeWith_.model.isEmpty();
    followSession();
}

void LiveTranslation::release() {
    held_ = false;
    followSession();
}

void LiveTranslation::followSession() {
    if (session_.engine()) {
        const Provenance now = Provenance::of(*session_.engine(), session_.options(), session_.attention());
        if (held_ && now.sameModel(madeWith_)) {
            // The session takes the case's settings, and nothing is translated until it has both.
            const Provenance saved = madeWith_;
            const ModelInfo& info = session_.engine()->model->info();
            const auto known = [&info](const AttentionChoice::Head& h) {
                return h.layer < info.layers && h.head < info.heads;
            };
            if (now.options != saved.options)
                return session_.setOptions(saved.options);
            if (now.attention != saved.attention && std::ranges::all_of(saved.attention.heads, known))
                return session_.setAttention(saved.attention);
            held_ = false;
            madeWith_.model = now.model;
        }
        if (!held_ && now != madeWith_) {
            cancelWork();
            if (now.to != madeWith_.to)
                exchangeChoices(now.to);
            document_.invalidate(false);
            madeWith_ = now;
            stopped_ = false;
        }
        if (!held_)
            emit changed(document_.setTargetHasSpaces(writesSpaces(session_.engine()->model->info().to)));
    }
    schedule();
}

void LiveTranslation::exchangeChoices(const QString& language) {
    std::map<int, Document::Shared> returning;
    const std::map<quint64, Document::Shared> earlier = std::exchange(parked_[language], {});
    for (int i = 0; i < document_.items().size(); ++i) {
        const Document::Item& item = document_.items()[i];
        if (!item.pending && item.translation->chosen)
            parked_[madeWith_.to][item.id] = item.translation;
        if (earlier.contains(item.id))
            returning[i] = earlier.at(item.id);
    }
    choices_.clear();
    document_.invalidate(true);
    emit changed(document_.choose(returning));
}

void LiveTranslation::schedule() {
    if (shown_ && !stopped_ && !held_ && session_.engine() && !urgent_.busy()) {
        const std::vector<Document::Item>& items = document_.items();
        const int first = std::max(0, document_.itemAt(visible_.start, true));
        urgentSources_.clear();
        const auto want = [&](int item) {
            if (item >= 0 && items[item].pending && !urgentSources_.contains(items[item].segment.source))
                urgentSources_ << items[item].segment.source;
        };
        if (visible_.contains(caret_) || caret_ == visible_.end)
            want(document_.itemAt(caret_, true));
        const int last = document_.itemAt(visible_.end, true);
        for (int item = first; item <= last && urgentSources_.size() < kUrgentSentences; ++item)
            want(item);
        if (!urgentSources_.isEmpty())
            translate(urgent_, urgentSources_);
        else if (!bulk_.busy())
            translate(bulk_, document_.pendingSources(first, kBulkSentences));
    }
    emit stateChanged();
}

void LiveTranslation::translate(Channel& channel, const QStringList& sources) {
    const std::optional<Translator> with = translator();
    if (sources.isEmpty() || !with)
        return;
    channel.run(
        [with = *with, sources](const Job& job) {
            std::vector<Translation> done;
            const auto keep = [&done](int, Translation translation) { done.push_back(std::move(translation)); };
            std::vector<Segment> segments;
            for (const QString& source : sources)
                segments.push_back(segmentAt(source, spanOf(source)));
            translateSegments(with, segments, keep, job.progress);
            return done;
        },
        [this](std::vector<Translation> done) {
            emit changed(document_.deliver(std::move(done)));
            schedule();
        });
}

} // namespace beamscope
