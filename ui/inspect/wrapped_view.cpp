#include "ui/inspect/wrapped_view.h"

#include "ui/common/text.h"

#include <QHelpEvent>
#include <QScrollBar>
#include <QToolTip>

#include <algorithm>

namespace beamscope {

WrappedView::WrappedView(InspectState& state) : BeamArea(state, tr("Wrapped beam")) {
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    connect(&state, &InspectState::selectionChanged, this, &WrappedView::layOut);
}

void WrappedView::setLeaders(int count) {
    leaders_ = std::max(1, count);
    layOut();
}

void WrappedView::layOut() {
    if (isHidden()) {
        beam_ = {};
        return;
    }
    typeface_.setFont(font());
    const QSize room = maximumViewportSize();
    beam_ = WrappedBeam::of(state(), typeface_, room, leaders_);
    if (beam_.drawing.size.height() > room.height())
        beam_ = WrappedBeam::of(state(), typeface_, room - QSize(verticalScrollBar()->sizeHint().width(), 0), leaders_);
    setContentSize(beam_.drawing.size);
    if (state().inspection() && !state().atEnd()) { // the word that is being written stays in sight
        const int front = qRound(beam_.spots.back().rect.top());
        verticalScrollBar()->setValue(std::clamp(offset().y(), front - room.height() / 2, front));
    }
    emit arranged();
}

void WrappedView::paintContent(QPainter& painter, const QRect& /*visible*/) {
    beam_.drawing.paint(painter, typeface_, state().hover().target);
}

void WrappedView::showEvent(QShowEvent* /*event*/) {
    layOut();
}

void WrappedView::resizeEvent(QResizeEvent* /*event*/) {
    layOut();
}

void WrappedView::changeEvent(QEvent* event) {
    BeamArea::changeEvent(event);
    if (event->type() == QEvent::FontChange)
        layOut();
}

void WrappedView::mouseMoveEvent(QMouseEvent* event) {
    const QPointF point = event->position() + offset();
    const auto text = std::ranges::find_if(beam_.drawing.texts, [point](const Drawing::Text& each) {
        return each.firstWord < each.endWord && each.rect.adjusted(-4, -2, 4, 6).contains(point);
    });
    state().setHover({.target = text == beam_.drawing.texts.end() ? -1 : text->firstWord});
    viewport()->setCursor(beam_.spotAt(point) != nullptr ? Qt::PointingHandCursor : Qt::ArrowCursor);
}

void WrappedView::mousePressEvent(QMouseEvent* event) {
    const WrappedBeam::Spot* spot = beam_.spotAt(event->position() + offset());
    if (spot == nullptr) {
        state().select({});
    } else if (spot->word >= 0) {
        const Place place = beam_.lattice.placeOf(spot->word);
        state().select({});
        emit nodeClicked(place);
    } else if (const Place place = beam_.lattice.detours[spot->detour].place; place.slot < 0) {
        state().selectMine();
    } else {
        state().select(place);
    }
}

QString WrappedView::tipAt(QPoint point) const {
    const WrappedBeam::Spot* spot = beam_.spotAt(point);
    if (spot == nullptr)
        return {};
    if (spot->detour >= 0)
        return plainTip(describeDetour(beam_.lattice, beam_.lattice.detours[spot->detour]));
    const LatticeWord& word = beam_.lattice.winner[spot->word];
    if (word.guided)
        return plainTip(tr("Put here by the glossary."), word.text);
    return !beam_.lattice.probabilities
               ? QString()
               : plainTip(tr("Probability %1, written from step %2.")
                              .arg(formatPercent(word.probability), QString::number(word.firstPiece + 1)),
                          word.text.isEmpty() ? tr("The end") : word.text);
}

bool WrappedView::viewportEvent(QEvent* event) {
    if (event->type() == QEvent::Leave)
        state().setHover({});
    if (event->type() != QEvent::ToolTip)
        return BeamArea::viewportEvent(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    QToolTip::showText(help->globalPos(), tipAt(help->pos() + offset()), this);
    return true;
}

} // namespace beamscope
