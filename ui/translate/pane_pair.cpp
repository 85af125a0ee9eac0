#include "ui/translate/pane_pair.h"

#include "ui/theme.h"

#include <QScopedValueRollback>
#include <QScrollBar>

namespace beamscope {
namespace {

/// Long enough to skip most half-typed words, short enough to feel immediate.
constexpr int kTypingPauseMs = 90;

} // namespace

PanePair::PanePair(LiveTranslation& live) : live_(live) {
    source_->setObjectName("sourceText");
    source_->setAccessibleName(tr("Text to translate"));
    source_->setPlaceholderText(tr("Type, paste or drop text here. It never leaves this computer."));
    target_->setObjectName("translatedText");
    target_->setAccessibleName(tr("Translation"));
    target_->setPlaceholderText(tr("The translation appears as you type. Click a word for others."));

    typing_.setSingleShot(true);
    refreshing_.setSingleShot(true);
    connect(&typing_, &QTimer::timeout, this, &PanePair::commit);
    connect(&refreshing_, &QTimer::timeout, this, &PanePair::refresh);
    connect(source_, &TextPane::textChanged, this, [this] { typing_.start(kTypingPauseMs); });
    connect(&Theme::instance(), &Theme::changed, this, [this] { refreshing_.start(); });
    connect(&live, &LiveTranslation::changed, this, [this](const Document::Edits& edits) {
        const QScopedValueRollback guard(moving_, true);
        target_->apply(edits);
        if (!edits.empty() && lead_ != Lead::Target)
            scrollAlong(true);
        if (!edits.empty() && lead_ == Lead::Typing)
            revealTyped();
        refreshing_.start();
    });
    for (TextPane* pane : {source_, target_}) {
        const bool inSource = pane == source_;
        connect(pane, &TextPane::pointed, this, [this, inSource](int position) { point({inSource, position}); });
        connect(pane, &TextPane::viewChanged, this, [this] { refreshing_.start(); });
        connect(pane->verticalScrollBar(), &QScrollBar::valueChanged, this, [this, inSource] { follow(inSource); });
    }
}

void PanePair::commit() {
    typing_.stop();
    refreshing_.start();
    const QString text = source_->text();
    if (text == live_.document().source())
        return;
    lead_ = Lead::Typing;
    live_.setSource(text, source_->visibleSpan(), source_->textCursor().position());
    emit edited();
}

Spot PanePair::caret() const {
    const bool inSource = source_->window()->focusWidget() != target_;
    return {inSource, (inSource ? source_ : target_)->textCursor().position()};
}

void PanePair::showSpot(Spot spot) {
    (spot.inSource ? source_ : target_)->showCaretAt(spot.position);
    point(spot);
}

void PanePair::point(Spot spot) {
    if (std::exchange(pointed_, spot) != spot)
        refreshing_.start();
    const int item = spot.inSource ? -1 : itemUnder(live_.document(), spot);
    const Document::Item* under = item < 0 ? nullptr : &live_.document().items()[item];
    const bool onWord = under != nullptr && !under->pending &&
                        under->translation->wordAt(spot.position - under->target.start) != nullptr;
    target_->viewport()->setCursor(onWord ? Qt::PointingHandCursor : Qt::IBeamCursor);
}

void PanePair::follow(bool fromSource) {
    if (moving_)
        return;
    const QScopedValueRollback guard(moving_, true);
    lead_ = fromSource ? Lead::Source : Lead::Target;
    scrollAlong(fromSource);
}

/// A translation is often longer than its source, so the sentence being typed may lie below the pane.
void PanePair::revealTyped() {
    const int item = live_.document().itemAt(source_->textCursor().position(), true);
    if (item >= 0 && live_.document().items()[item].target.end > target_->visibleSpan().end)
        target_->showCaretAt(live_.document().items()[item].target.end);
}

/// Scrolls the other pane to the same place of the same sentence.
void PanePair::scrollAlong(bool fromSource) {
    const TextPane* from = fromSource ? source_ : target_;
    TextPane* to = fromSource ? target_ : source_;
    const QScrollBar* bar = from->verticalScrollBar();
    const int top = from->visibleSpan().start;
    const int index = live_.document().itemAt(top, fromSource);
    if (index < 0 || bar->value() == 0 || bar->value() == bar->maximum()) {
        to->verticalScrollBar()->setValue(index < 0 || bar->value() == 0 ? 0 : to->verticalScrollBar()->maximum());
        return;
    }
    const Document::Item& item = live_.document().items()[index];
    const Span own = fromSource ? item.segment.span : item.target;
    const Span other = fromSource ? item.target : item.segment.span;
    to->scrollTo(top >= own.end ? other.end + top - own.end
                                : other.start + (top - own.start) * other.length() / own.length());
}

void PanePair::refresh() {
    // While the user types, the document is behind the pane, and the marks move with the text by themselves.
    if (typing_.isActive())
        return;
    const Span visible = source_->visibleSpan();
    source_->setMarks(marksFor(live_.document(), true, visible, pointed_));
    target_->setMarks(marksFor(live_.document(), false, target_->visibleSpan(), pointed_));
    live_.setFocus(visible, source_->textCursor().position());
}

} // namespace beamscope
