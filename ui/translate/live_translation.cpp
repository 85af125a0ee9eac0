#include "ui/translate/live_translation.h"

#include "core/translation/choices.h"

namespace beamscope {
namespace {

constexpr int kUrgentSentences = 8;
constexpr int kBulkSentences = 64; ///< enough to fill the model's batches, few enough to show steady progress
/// Long enough to skip most half-typed words, short enough to feel immediate.
constexpr int kSourcePauseMs = 90;
/// Longer, since findings on a half-typed sentence would only flicker.
constexpr int kTargetPauseMs = 600;

} // namespace

LiveTranslation::LiveTranslation(Session& session, Terminology& terms, Editor& editor)
    : session_(session), terms_(terms), editor_(editor), urgent_(session.worker(), Priority::Soon),
      bulk_(session.worker(), Priority::Background), reviewing_(session.worker(), Priority::Soon) {
    pause_.setSingleShot(true);
    connect(&pause_, &QTimer::timeout, this, [this] {
        if (std::exchange(sourceTyped_, false))
            emit sourceSettled();
        schedule();
    });
    connect(&editor, &Editor::edited, this, &LiveTranslation::noteEdit);
    connect(&editor, &Editor::outdated, this, [this] {
        cancelWork(); // it has the glossary and memory of before
        schedule();
    });
    connect(&session, &Session::changed, this, &LiveTranslation::followSession);
    for (Channel* channel : {&urgent_, &bulk_, &reviewing_})
        connect(channel, &Channel::failed, this, [this](const QString& message) {
            stop();
            session_.showError(message);
        });
    followSession();
}

void LiveTranslation::noteEdit(bool inSource) {
    pause_.start(inSource ? kSourcePauseMs : kTargetPauseMs);
    reviewing_.cancel();
    if (!inSource)
        return;
    sourceTyped_ = true;
    stopped_ = false;
    if (held_ && session_.engine())
        release();
    // What was urgent may just have been typed over.
    const std::vector<Segment> wanted =
        document().pendingSegments(document().itemAt(visible_.start, true), kBulkSentences);
    const auto stillWanted = [&wanted](const Segment& segment) {
        return std::ranges::count(wanted, segment.source, &Segment::source) > 0;
    };
    if (std::ranges::none_of(urgentSegments_, stillWanted))
        urgent_.cancel();
    if (wanted.empty())
        bulk_.cancel();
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
    for (Channel* channel : {&urgent_, &bulk_, &reviewing_})
        channel->cancel();
}

void LiveTranslation::stop() {
    stopped_ = true;
    pause_.stop();
    cancelWork();
    emit stateChanged();
}

void LiveTranslation::resume() {
    stopped_ = false;
    release();
}

std::optional<Translator> LiveTranslation::translator(int item) const {
    if (!session_.engine() || held_)
        return std::nullopt;
    const Engine& engine = *session_.engine();
    Translator translator{engine, session_.attention(), session_.options()};
    translator.glossary = terms_.glossary(engine.from(), engine.to());
    translator.memory = terms_.memory();
    const std::span<const Item> before = document().items().first(std::max(0, item));
    for (const Item& one : before.last(std::min<std::size_t>(translator.contextSize(), before.size())))
        if (!one.pending())
            translator.context.add(one.segment.source, one.text(), translator.contextSize());
    return translator;
}

void LiveTranslation::open(Document document, bool hold) {
    cancelWork();
    stopped_ = false;
    held_ = hold && !document.madeWith().model.isEmpty();
    editor_.open(std::move(document));
    followSession();
}

void LiveTranslation::release() {
    held_ = false;
    followSession();
}

/// Gives the session one of the case's settings that it lacks, if there is one. Its signal brings us here again.
bool LiveTranslation::takeSavedSettings(const Provenance& now) {
    const Provenance saved = document().madeWith();
    const ModelInfo& info = session_.engine()->model->info();
    const auto known = [&info](const AttentionChoice::Head& h) { return h.layer < info.layers && h.head < info.heads; };
    if (now.options != saved.options)
        session_.setOptions(saved.options);
    else if (now.attention != saved.attention && std::ranges::all_of(saved.attention.heads, known))
        session_.setAttention(saved.attention);
    else
        return false;
    return true;
}

void LiveTranslation::followSession() {
    if (session_.engine()) {
        const Provenance now = Provenance::of(*session_.engine(), session_.options(), session_.attention());
        if (held_ && now.sameModel(document().madeWith())) {
            if (takeSavedSettings(now))
                return;
            held_ = false;
        }
        if (!held_ && now != document().madeWith()) {
            cancelWork();
            stopped_ = false;
            editor_.translateWith(now);
        }
    }
    schedule();
}

void LiveTranslation::schedule() {
    if (shown_ && !stopped_ && !held_ && session_.engine() && !urgent_.busy() && !pause_.isActive()) {
        const std::span<const Item> items = document().items();
        const int first = std::max(0, document().itemAt(visible_.start, true));
        urgentSegments_.clear();
        const auto want = [&](int item) {
            if (item >= 0 && items[item].pending() &&
                std::ranges::count(urgentSegments_, items[item].segment.source, &Segment::source) == 0)
                urgentSegments_.push_back(items[item].segment);
        };
        // A sentence that reads those before it must wait for them.
        const ModelInfo& model = session_.engine()->model->info();
        const bool inOrder = model.prompt && model.prompt->context > 0;
        if (!inOrder)
            want(document().itemAt(caret_, true));
        const int last = document().itemAt(visible_.end, true);
        for (int item = first; item <= last && urgentSegments_.size() < (inOrder || model.slow ? 1 : kUrgentSentences);
             ++item)
            want(item);
        if (!urgentSegments_.empty())
            translate(urgent_, urgentSegments_);
        else if (!bulk_.busy())
            translate(bulk_, document().pendingSegments(first, inOrder      ? 1
                                                               : model.slow ? kUrgentSentences
                                                                            : kBulkSentences));
        if (!reviewing_.busy())
            reviewNext(first);
    }
    emit stateChanged();
}

void LiveTranslation::translate(Channel& channel, std::vector<Segment> segments) {
    const std::optional<Translator> with =
        segments.empty() ? std::nullopt : translator(document().itemAt(segments.front().span.start, true));
    if (!with)
        return;
    channel.run(
        [with = *with, segments = std::move(segments)](const Job& job) {
            std::vector<Translation> done;
            const auto keep = [&done](int, Translation translation) { done.push_back(std::move(translation)); };
            translateSegments(with, segments, keep, job.progress);
            return done;
        },
        [this](std::vector<Translation> done) {
            editor_.deliver(std::move(done));
            schedule();
        });
}

void LiveTranslation::reviewNext(int firstItem) {
    const std::optional<Translator> with = translator();
    const std::span<const Item> items = document().items();
    for (std::size_t k = 0; with && k < items.size(); ++k) {
        const Item& item = items[(firstItem + k) % items.size()];
        if (!item.version.work.text || item.version.review || !item.fitsModel())
            continue;
        reviewing_.run([with = *with, segment = item.segment,
                        text = item.text()](const Job& job) { return reviewTyped(with, segment, text, job.progress); },
                       [this, id = item.id](Translation review) {
                           editor_.deliverReview(id, std::move(review));
                           schedule();
                       });
        return;
    }
}

} // namespace beamscope
