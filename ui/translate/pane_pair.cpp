#include "ui/translate/pane_pair.h"

#include "core/translation/document_file.h"
#include "ui/theme.h"

#include <QScopedValueRollback>
#include <QScrollBar>

namespace beamscope {

PanePair::PanePair(Editor& editor, LiveTranslation& live)
    : editor_(editor), live_(live), source_(new TextPane(kMaxCaseText)),
      target_(new TextPane(kLongestGrowth * kMaxCaseText)) {
    source_->setObjectName("sourceText");
    source_->setAccessibleName(tr("Text to translate"));
    source_->setPlaceholderText(tr("Type, paste or drop text here. It never leaves this computer."));
    target_->setObjectName("translatedText");
    target_->setAccessibleName(tr("Translation"));
    target_->setPlaceholderText(tr("The translation appears as you type. Edit it here, or click a word for others."));

    const auto refreshSoon = [this] { refreshing_.start(); };
    refreshing_.setSingleShot(true);
    connect(&refreshing_, &QTimer::timeout, this, &PanePair::refresh);
    connect(&Theme::instance(), &Theme::changed, this, refreshSoon);
    connect(&editor, &Editor::changed, this, refreshSoon);
    // At once, since what is on screen is about to be translated first.
    connect(&live, &LiveTranslation::sourceSettled, this, &PanePair::refresh);
    connect(&editor, &Editor::paneChanged, this, &PanePair::show);
    connect(&editor, &Editor::opened, this, [this] {
        const QScopedValueRollback guard(moving_, true);
        lead_ = Lead::Source;
        source_->setFixed(editor_.document().original() != nullptr);
        source_->reset(editor_.document().source());
        target_->reset(editor_.document().target());
    });
    for (const bool inSource : {true, false}) {
        TextPane* own = pane(inSource);
        own->installEventFilter(this);
        connect(own, &TextPane::typed, this, [this, inSource](const Replacements& edits) {
            lead_ = inSource ? Lead::Typing : Lead::Target;
            pointed_ = {};
            inSource ? editor_.typeSource(edits) : editor_.typeTarget(edits);
        });
        connect(own, &TextPane::pointed, this, [this, inSource](int position) { point({inSource, position}); });
        connect(own, &TextPane::caretMoved, this, [this] { point({}); });
        connect(own, &TextPane::viewChanged, this, refreshSoon);
        connect(own->verticalScrollBar(), &QScrollBar::valueChanged, this, [this, inSource] { follow(inSource); });
    }
}

bool PanePair::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::FocusIn && sourceWasLast_ != (watched == source_)) {
        sourceWasLast_ = watched == source_;
        refreshing_.start();
        emit sideChanged();
    }
    return false;
}

void PanePair::show(bool inSource, const Replacements& edits, bool retraced) {
    if (edits.empty())
        return;
    const QScopedValueRollback guard(moving_, true);
    pane(inSource)->apply(edits, retraced ? TextPane::Caret::Follows : TextPane::Caret::Stays);
    if (retraced) {
        lead_ = inSource ? Lead::Source : Lead::Target;
        pane(inSource)->setFocus();
    }
    if (retraced || lead_ != Lead::Target)
        scrollAlong(lead_ != Lead::Target);
    if (lead_ == Lead::Typing)
        revealTyped();
}

std::span<const Item> PanePair::selectedParts() const {
    const Document& document = editor_.document();
    const Span selected = pane(sourceWasLast_)->selection();
    // A place between two segments belongs to the later one, as its gap does.
    const auto partAt = [&](int position) {
        const int under = itemUnder(document, {sourceWasLast_, position});
        return under >= 0 ? under : document.itemAt(position, sourceWasLast_) + 1;
    };
    if (selected.length() == 0)
        return document.parts().subspan(partAt(selected.start), 1);
    const int first = partAt(selected.start + 1);
    return document.parts().subspan(first, std::max(0, document.itemAt(selected.end - 1, sourceWasLast_) - first) + 1);
}

void PanePair::showSpot(Spot spot) {
    pane(spot.inSource)->showCaretAt(spot.position);
    point(spot);
}

void PanePair::setMatches(std::vector<Span> matches) {
    matches_ = std::move(matches);
    refreshing_.start();
}

void PanePair::point(Spot spot) {
    if (std::exchange(pointed_, spot) != spot || spot.position < 0)
        refreshing_.start();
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
    const int item = editor_.document().itemAt(source_->caret(), true);
    if (item >= 0 && editor_.document().items()[item].target.end > target_->visibleSpan().end)
        target_->showCaretAt(editor_.document().items()[item].target.end);
}

/// Scrolls the other pane to the same place of the same sentence.
void PanePair::scrollAlong(bool fromSource) {
    const TextPane* from = pane(fromSource);
    TextPane* to = pane(!fromSource);
    const QScrollBar* bar = from->verticalScrollBar();
    const int top = from->visibleSpan().start;
    const int index = editor_.document().itemAt(top, fromSource);
    if (index < 0 || bar->value() == 0 || bar->value() == bar->maximum()) {
        to->verticalScrollBar()->setValue(index < 0 || bar->value() == 0 ? 0 : to->verticalScrollBar()->maximum());
        return;
    }
    const Item& item = editor_.document().items()[index];
    const Span own = fromSource ? item.segment.span : item.target;
    const Span other = fromSource ? item.target : item.segment.span;
    to->scrollTo(top >= own.end
                     ? other.end + top - own.end
                     : other.start + static_cast<int>(qint64{top - own.start} * other.length() / own.length()));
}

void PanePair::refresh() {
    // While the document is behind the pane, the marks move with the text by themselves.
    if (editor_.behind())
        return;
    // Whoever works on the translation always sees the source of their sentence.
    const Spot lit = pointed_.position < 0 && !sourceWasLast_ ? caret() : pointed_;
    for (const bool inSource : {true, false}) {
        const Span visible = pane(inSource)->visibleSpan();
        std::vector<Mark> marks = marksFor(editor_.document(), inSource, visible, lit);
        for (const Span match : matches_)
            if (inSource == sourceWasLast_ && match.overlaps(visible))
                marks.push_back({match, Mark::Style::Match});
        pane(inSource)->setMarks(std::move(marks));
    }
    live_.setFocus(source_->visibleSpan(), source_->caret());
    emit refreshed();
}

} // namespace beamscope
