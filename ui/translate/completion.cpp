#include "ui/translate/completion.h"

#include "core/translation/choices.h"
#include "core/translation/completion_text.h"
#include "ui/translate/marks.h"

#include <QKeyEvent>

namespace beamscope {

/// Outlives a keystroke, so that the next one finds most of its prefix tree. Only the worker touches `completer`.
struct Completion::Search {
    Translator translator;
    Segment segment;
    std::optional<Completer> completer;
};

Completion::Completion(TextPane& pane, LiveTranslation& live, Session& session)
    : pane_(pane), live_(live), channel_(session.worker()) {
    pane.installEventFilter(this);
    connect(&pane, &TextPane::typed, this, &Completion::followTyping);
    connect(&pane, &TextPane::caretMoved, this, &Completion::withdraw);
    connect(&channel_, &Channel::failed, &session, &Session::showStatus);
    connect(&session, &Session::changed, this, [this] {
        withdraw();
        search_.reset();
    });
}

void Completion::followTyping(const Replacements& edits) {
    const Replacement offer = std::exchange(offer_, {});
    channel_.cancel();
    if (!enabled_ || edits.size() != 1)
        return;
    const Replacement& edit = edits.front();
    if (edit.span == offer.span && offer.text.startsWith(edit.text) && offer.text != edit.text) {
        offer_ = {offer.span.moved(static_cast<int>(edit.text.size())), offer.text.sliced(edit.text.size())};
        // The pane is still in the middle of the keystroke.
        QMetaObject::invokeMethod(
            this, [this] { show(offer_.text); }, Qt::QueuedConnection);
    } else {
        QMetaObject::invokeMethod(this, &Completion::ask, Qt::QueuedConnection);
    }
}

void Completion::ask() {
    const int caret = pane_.caret();
    // Where two segments meet, the caret ends the first unless the user is typing in the second.
    int index = itemUnder(live_.document(), {false, caret});
    if (index > 0 && !live_.document().items()[index].version.work.text &&
        live_.document().items()[index - 1].target.end == caret)
        --index;
    const std::optional<Translator> translator = live_.translator(index);
    if (index < 0 || !translator || !pane_.hasFocus() || !live_.document().items()[index].version.work.text)
        return;
    const Item& item = live_.document().items()[index];
    const QString typed = item.text().first(caret - item.target.start);
    const QString following = item.text().sliced(typed.size());
    // The machine's own translation has passed the checks, which a bare continuation has not.
    if (!item.version.stale && item.version.machine->text().startsWith(typed))
        show(completionBefore(item.version.machine->text().sliced(typed.size()), following));
    else if (item.fitsModel())
        search(*translator, item.segment, typed, following);
}

void Completion::search(const Translator& translator, const Segment& segment, const QString& typed,
                        const QString& following) {
    if (!search_ || search_->segment.source != segment.source) {
        search_ = std::make_shared<Search>(Search{translator, segment});
        search_->translator.engine.reader.reset(); // grey text has no findings, and must be quick
    }
    channel_.run(
        [search = search_, typed, following](const Job& job) {
            if (!search->completer)
                search->completer.emplace(search->translator, search->segment);
            return completionBefore(search->completer->complete(typed, job.progress), following);
        },
        [this](const QString& completion) { show(completion); });
}

void Completion::show(const QString& completion) {
    if (!pane_.hasFocus() || pane_.textCursor().hasSelection() || pane_.composing())
        return;
    offer_ = {{pane_.caret(), pane_.caret()}, completion};
    pane_.setCompletion(completion);
}

void Completion::withdraw() {
    channel_.cancel();
    offer_ = {};
    pane_.setCompletion({});
}

bool Completion::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::FocusOut)
        withdraw();
    if (event->type() != QEvent::KeyPress && event->type() != QEvent::ShortcutOverride)
        return false;
    const int key = static_cast<QKeyEvent*>(event)->key();
    const bool offered = !offer_.text.isEmpty() && offer_.span.start == pane_.caret();
    // A Tab that comes a moment too early must not move the focus.
    if ((!offered && !busy()) || (key != Qt::Key_Tab && key != Qt::Key_Backtab && key != Qt::Key_Escape))
        return false;
    event->accept();
    if (event->type() == QEvent::KeyPress && key == Qt::Key_Escape)
        withdraw();
    else if (event->type() == QEvent::KeyPress && offered)
        pane_.type({{offer_.span, key == Qt::Key_Tab ? firstWordOf(offer_.text) : offer_.text}});
    return true;
}

} // namespace beamscope
