#include "ui/inspect/beam_area.h"

#include "ui/inspect/wrapped_beam.h"
#include "ui/theme.h"

#include <QPaintEvent>
#include <QPainter>
#include <QScrollBar>

#include <algorithm>

namespace beamscope {

BeamArea::BeamArea(InspectState& state, const QString& name) : state_(state) {
    setFrameShape(QFrame::NoFrame);
    setAccessibleName(name);
    setMinimumHeight(70);
    viewport()->setMouseTracking(true);
    viewport()->setAttribute(Qt::WA_OpaquePaintEvent);
    horizontalScrollBar()->setSingleStep(30);
    verticalScrollBar()->setSingleStep(20);
    connect(&state, &InspectState::hoverChanged, viewport(), qOverload<>(&QWidget::update));
    connect(&state, &InspectState::stepChanged, this, [this] {
        spoken_.reset();
        current_ = 0;
        if (state_.inspection() && state_.trace().done)
            announceCurrent(*this);
    });
}

void BeamArea::setPlaceholder(const QString& text) {
    placeholder_ = text;
    viewport()->update();
}

QPoint BeamArea::offset() const {
    return {horizontalScrollBar()->value(), verticalScrollBar()->value()};
}

void BeamArea::setContentSize(QSizeF size) {
    const QSize room = viewport()->size();
    horizontalScrollBar()->setRange(0, static_cast<int>(size.width()) - room.width());
    horizontalScrollBar()->setPageStep(room.width());
    verticalScrollBar()->setRange(0, static_cast<int>(size.height()) - room.height());
    verticalScrollBar()->setPageStep(room.height());
    viewport()->update();
}

const Lattice& BeamArea::spoken() const {
    if (!spoken_)
        spoken_ = Lattice::of(state_, state_.step(), WrappedBeam::kLeaders);
    return *spoken_;
}

int BeamArea::itemCount() const {
    return state_.inspection() ? 1 + static_cast<int>(spoken().detours.size()) : 0;
}

QString BeamArea::itemText(int item) const {
    if (item > 0)
        return describeDetour(spoken(), spoken().detours[item - 1]);
    const QString text =
        state_.inspection()->text(state_.trace().tokens(state_.step(), spoken().winnerSlots[state_.step()]));
    return state_.atEnd() ? tr("The winner: %1").arg(text)
                          : tr("The winner at step %1: %2").arg(QString::number(state_.step() + 1), text);
}

void BeamArea::chooseItem(int item) {
    current_ = item;
    if (item == 0)
        state_.select({});
    else if (const Place place = spoken().detours[item - 1].place; place.slot < 0)
        state_.selectMine();
    else
        state_.select(place);
    announceCurrent(*this);
}

void BeamArea::paintEvent(QPaintEvent* event) {
    QPainter painter(viewport());
    painter.fillRect(event->rect(), colors().card);
    if (!state_.inspection()) {
        painter.setPen(colors().muted);
        painter.drawText(viewport()->rect(), Qt::AlignCenter | Qt::TextWordWrap, placeholder_);
        return;
    }
    painter.translate(-offset());
    paintContent(painter, event->rect().translated(offset()));
}

void BeamArea::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    if (key == Qt::Key_Left || key == Qt::Key_Right || !state_.inspection())
        event->ignore(); // they step through the search, which the page does
    else if (key == Qt::Key_Up || key == Qt::Key_Down)
        chooseItem(std::clamp(currentItem() + (key == Qt::Key_Up ? -1 : 1), 0, itemCount() - 1));
    else if (key == Qt::Key_Return && !state_.mineSelected())
        emit nodeClicked(state_.selected());
    else
        QAbstractScrollArea::keyPressEvent(event);
}

} // namespace beamscope
