#include "ui/inspect/playback_bar.h"

#include "ui/common/card.h"

#include <QAction>
#include <QPushButton>
#include <QSlider>
#include <QToolButton>

namespace beamscope {

PlaybackBar::PlaybackBar(InspectState& state)
    : state_(state), play_(primaryButton(tr("Pause"))), slider_(new QSlider(Qt::Horizontal)),
      label_(new Label({}, Label::Muted)) {
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(0, 0, 0, 0);
    row->setSpacing(4);
    // The menu's shortcuts carry Alt, so that they also work while a text field has the keys.
    const auto addKey = [&](const QString& text, Qt::Key key, QKeyCombination shortcut) {
        QAction* action = addAction(text, this, [this, key] { handleKey(key); });
        action->setShortcut(shortcut);
        return action;
    };
    const auto addButton = [&](const char* icon, const QString& text, Qt::Key key) {
        auto* button = new QToolButton;
        button->setObjectName(icon);
        button->setIcon(QIcon(QString(":/icons/%1.svg").arg(icon)));
        button->setAccessibleName(text);
        button->setToolTip(QString("%1 (%2)").arg(text, QKeySequence(key).toString()));
        connect(button, &QToolButton::clicked, addKey(text, key, Qt::ALT | key), &QAction::trigger);
        row->addWidget(button);
    };
    addButton("first", tr("First step"), Qt::Key_Home);
    addButton("back", tr("Step back"), Qt::Key_Left);
    play_->setObjectName("play");
    play_->setToolTip(tr("Watch the search step by step (Space)"));
    connect(play_, &QPushButton::clicked, addKey(tr("Play or pause"), Qt::Key_Space, Qt::ALT | Qt::Key_P),
            &QAction::trigger);
    row->addWidget(play_);
    addButton("forward", tr("Step forward"), Qt::Key_Right);
    addButton("last", tr("Last step"), Qt::Key_End);

    slider_->setObjectName("step");
    slider_->setAccessibleName(tr("Step"));
    slider_->setMinimumWidth(50);
    row->addSpacing(6);
    row->addWidget(slider_, 1);
    row->addSpacing(4);
    row->addWidget(label_);
    connect(slider_, &QSlider::valueChanged, this, &PlaybackBar::goTo);

    timer_.setInterval(450);
    connect(&timer_, &QTimer::timeout, this, [this] {
        state_.setStep(state_.step() + 1);
        if (state_.atEnd() || !state_.inspection() || !isVisible())
            pause();
    });
    connect(&state, &InspectState::stepChanged, this, &PlaybackBar::refresh);
    refresh();
}

void PlaybackBar::play() {
    if (!isEnabled())
        return;
    if (state_.atEnd())
        state_.setStep(0);
    timer_.start();
    refresh();
}

void PlaybackBar::pause() {
    timer_.stop();
    refresh();
}

void PlaybackBar::goTo(int step) {
    timer_.stop();
    state_.setStep(step);
    refresh();
}

bool PlaybackBar::handleKey(int key) {
    if (key == Qt::Key_Space)
        playing() ? pause() : play();
    else if (key == Qt::Key_Left || key == Qt::Key_Right)
        goTo(state_.step() + (key == Qt::Key_Left ? -1 : 1));
    else if (key == Qt::Key_Home || key == Qt::Key_End)
        goTo(key == Qt::Key_Home ? 0 : std::numeric_limits<int>::max());
    else
        return false;
    return true;
}

void PlaybackBar::refresh() {
    const int steps = state_.inspection() && !state_.inspection()->imported ? state_.trace().lastStep() + 1 : 0;
    setEnabled(steps > 0);
    play_->setText(playing() ? tr("Pause") : tr("Play"));
    // Fixed widths, so that a change of text does not lay the page out again.
    play_->setFixedWidth(fontMetrics().horizontalAdvance(tr("Pause")) + 28);
    label_->setFixedSize(fontMetrics().size(0, tr("step 888 of 888")));
    const QSignalBlocker quiet(slider_);
    slider_->setRange(0, std::max(0, steps - 1));
    slider_->setValue(state_.step());
    label_->setText(steps == 0            ? QString()
                    : state_.trace().done ? tr("step %1 of %2").arg(state_.step() + 1).arg(steps)
                                          : tr("step %1 …").arg(state_.step() + 1));
}

} // namespace beamscope
