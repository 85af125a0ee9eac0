#include "ui/translate/pane_cards.h"

#include "core/formats/format.h"
#include "core/text/language_code.h"
#include "ui/common/card.h"

#include <QProgressBar>
#include <QPushButton>
#include <QSplitter>

namespace beamscope {

PaneCards::PaneCards(Session& session, LiveTranslation& live, PanePair& panes, const EditActions& actions)
    : session_(session), live_(live), sourceCard_(new Card(tr("Source"), panes.source())),
      targetCard_(new Card(tr("Translation"), panes.target())), state_(new Label({}, Label::Muted)),
      progress_(new QProgressBar), stop_(new QPushButton) {
    addButton(sourceCard_, tr("Clear"), actions.named("clear"));

    state_->setObjectName("state");
    progress_->setFixedWidth(110);
    stop_->setObjectName("stop");
    stop_->setFlat(true);
    connect(stop_, &QPushButton::clicked, this, [this] { live_.busy() ? live_.stop() : live_.resume(); });
    for (QWidget* widget : std::initializer_list<QWidget*>{state_, progress_, stop_})
        targetCard_->header()->addWidget(widget);
    addButton(targetCard_, tr("Confirm"), actions.named("confirm"));
    addButton(targetCard_, tr("Inspect"), actions.named("inspect"));
    addButton(targetCard_, tr("Copy"), actions.named("copy"));

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(makeSplitter("panes", Qt::Horizontal, {{sourceCard_, 1}, {targetCard_, 1}}));
    connect(&live, &LiveTranslation::stateChanged, this, &PaneCards::showState);
    connect(&session, &Session::openingChanged, this, &PaneCards::showState);
    showState();
}

void PaneCards::addButton(Card* card, const QString& text, QAction* action) {
    auto* button = new QPushButton(text);
    button->setObjectName(action->objectName());
    button->setFlat(true);
    const QString key = action->shortcut().toString(QKeySequence::NativeText);
    button->setToolTip(key.isEmpty() ? action->toolTip() : QString("%1 (%2)").arg(action->toolTip(), key));
    connect(button, &QPushButton::clicked, action, &QAction::trigger);
    connect(action, &QAction::enabledChanged, button, &QWidget::setEnabled);
    card->header()->addWidget(button);
    button->setFocusPolicy(Qt::TabFocus); // a click leaves the caret where it is
}

void PaneCards::showState() {
    const Document& document = live_.document();
    const Provenance made = document.madeWith();
    const QString from = made.from.isEmpty() ? tr("Source") : englishNameOf(made.from);
    const SourceFile* original = document.original();
    sourceCard_->caption()->setText(
        original == nullptr
            ? from
            : tr("%1 · %2, read only").arg(from, fontMetrics().elidedText(original->name, Qt::ElideMiddle, 240)));
    targetCard_->caption()->setText(made.to.isEmpty() ? tr("Translation") : englishNameOf(made.to));

    const int all = static_cast<int>(document.items().size());
    const int pending = document.pendingCount();
    const auto confirmed = std::ranges::count_if(document.items(), [](const Item& item) {
        return item.state() == SegmentState::Confirmed && !item.outOfDate();
    });
    // One or two sentences are done before a bar could be read.
    const bool working = live_.busy() && pending > 2;
    const bool halted = live_.halted() && pending > 0;
    if (pending > 0 && !session_.engine())
        state_->setText(session_.opening().isEmpty() ? tr("Choose a model first") : tr("Waiting for the model"));
    else if (working || halted)
        state_->setText(tr("%L1 of %L2 sentences").arg(all - pending).arg(all));
    else
        state_->setText(confirmed > 0 ? tr("%L1 of %L2 confirmed").arg(confirmed).arg(all) : QString());
    progress_->setVisible(working);
    progress_->setRange(0, std::max(all, 1));
    progress_->setValue(all - pending);
    stop_->setVisible(working || halted);
    stop_->setText(working ? tr("Stop") : tr("Go on"));
}

} // namespace beamscope
