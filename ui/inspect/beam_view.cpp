#include "ui/inspect/beam_view.h"

#include "ui/inspect/wording.h"
#include "ui/theme.h"

#include <QApplication>
#include <QHelpEvent>
#include <QScrollBar>
#include <QToolTip>

#include <cmath>

namespace beamscope {

BeamView::BeamView(InspectState& state) : BeamArea(state, tr("Beam tree")), drawing_(state) {
    connect(&state, &InspectState::searchChanged, this, &BeamView::showSearch);
    connect(&state, &InspectState::stepChanged, this, [this, &state] {
        if (state.inspection() && std::exchange(shownStep_, state.step()) != state.step())
            reveal({drawing_.front(), -1});
    });
    connect(&state, &InspectState::selectionChanged, this, &BeamView::revealSelection);
}

void BeamView::showSearch() {
    if (std::exchange(sentenceNumber_, state().sentenceNumber()) != sentenceNumber_) {
        detail_.unfolded.clear();
        followsGrowth_ = true;
        verticalScrollBar()->setValue(0);
    }
    layOut();
    if (!state().inspection())
        return;
    // A first search is followed as it grows, then read from its start. Later ones leave the view where it is.
    shownStep_ = state().step();
    if (followsGrowth_)
        reveal({state().trace().done ? 0 : drawing_.front(), -1});
    followsGrowth_ = followsGrowth_ && !state().trace().done;
}

void BeamView::layOut() {
    hovered_ = -1;
    drawing_.setLayout(isHidden() ? BeamLayout() : BeamLayout::of(state(), detail_));
    measure();
}

void BeamView::measure() {
    const bool wide = state().inspection() && state().trace().options.beam > BeamDetail().leaders;
    drawing_.measure(scaledFont(font(), zoom_ * roominess()), arrangement(), maximumViewportSize() - QSize(12, 12),
                     folds_ && zoom_ <= 1 && (arrangement() == Arrangement::Words || wide));
    setContentSize(drawing_.size());
    emit arranged();
}

/// How much larger a small search is drawn in a large view, as in a lesson.
double BeamView::roominess() const {
    if (!state().inspection())
        return 1;
    const double em = font().pixelSize();
    const double across = width() / (5 * em * (std::ssize(state().inspection()->source.pieces) + 2));
    const double down = height() / (2.3 * em * (3 * state().trace().options.beam + 2));
    return std::clamp(std::min(across, down), 1.0, 1.6);
}

/// Columns show how a small beam works. The result plays no part, so that they stay while α and β move.
Arrangement BeamView::arrangement() const {
    constexpr double kColumnWidth = 4.2; // in heights of the font
    const bool small = !state().inspection() ||
                       (state().trace().options.beam <= BeamDetail().leaders &&
                        state().inspection()->source.pieces.size() * kColumnWidth * font().pixelSize() <= width());
    return arrangement_.value_or(small ? Arrangement::Steps : Arrangement::Words);
}

void BeamView::setArrangement(Arrangement arrangement) {
    arrangement_ = arrangement;
    zoomAround(zoom_, {});
}

QPoint BeamView::positionOf(int node) const {
    return drawing_.position(node).toPoint() - offset();
}

/// A negative y leaves the vertical position alone.
void BeamView::reveal(QPointF point) {
    const auto scroll = [](QScrollBar* bar, int place, int margin) {
        bar->setValue(std::min(std::max(bar->value(), place + margin - bar->pageStep()), place - margin));
    };
    scroll(horizontalScrollBar(), static_cast<int>(point.x()), 70);
    if (point.y() >= 0)
        scroll(verticalScrollBar(), static_cast<int>(point.y()), 30);
}

void BeamView::revealSelection() {
    if (isHidden())
        return;
    if (state().chosen())
        if (const int node = tree().nodeAt(*state().chosen()); node < 0 || drawing_.rowOf(node) < 0)
            layOut();
    if ((state().chosen() || state().mineSelected()) && !underMouse() && state().atEnd()) {
        // Where it leaves the winner is what there is to see.
        const std::vector<bool> path = drawing_.selectedPath();
        for (int node = 0; node < path.size(); ++node) {
            if (path[node] && drawing_.rowOf(node) > 0) {
                reveal(drawing_.position(node) + QPointF(viewport()->width() / 2.0, 0));
                reveal(drawing_.position(node));
                break;
            }
        }
    }
    viewport()->update();
}

void BeamView::setLeaders(int count) {
    detail_ = {.leaders = std::max(1, count)};
    folds_ = detail_.leaders <= BeamDetail().leaders;
    layOut();
}

void BeamView::setZoom(double zoom) {
    zoomAround(zoom, {});
}

void BeamView::zoomAround(double zoom, QPointF anchor) {
    const QSizeF before = drawing_.size();
    const QPointF held = anchor + offset();
    zoom_ = std::clamp(zoom, 0.2, 3.0);
    measure();
    horizontalScrollBar()->setValue(qRound(held.x() * drawing_.size().width() / before.width() - anchor.x()));
    verticalScrollBar()->setValue(qRound(held.y() * drawing_.size().height() / before.height() - anchor.y()));
}

void BeamView::zoomToFit() {
    const QSize room = maximumViewportSize();
    setZoom(1);
    while (zoom_ > 0.2 && (drawing_.size().width() > room.width() || drawing_.size().height() > room.height()))
        setZoom(zoom_ * 0.93);
}

void BeamView::paintContent(QPainter& painter, const QRect& visible) {
    drawing_.paint(painter, visible, hovered_);
}

void BeamView::showEvent(QShowEvent* /*event*/) {
    layOut();
}

void BeamView::resizeEvent(QResizeEvent* /*event*/) {
    measure();
}

void BeamView::changeEvent(QEvent* event) {
    BeamArea::changeEvent(event);
    if (event->type() == QEvent::FontChange)
        measure();
}

void BeamView::wheelEvent(QWheelEvent* event) {
    if (event->modifiers().testFlag(Qt::ControlModifier))
        zoomAround(zoom_ * std::pow(1.001, event->angleDelta().y()), event->position());
    else if (verticalScrollBar()->maximum() == 0 || event->modifiers().testFlag(Qt::ShiftModifier))
        horizontalScrollBar()->setValue(offset().x() - event->angleDelta().x() - event->angleDelta().y());
    else
        BeamArea::wheelEvent(event);
}

void BeamView::mousePressEvent(QMouseEvent* event) {
    grip_ = event->pos() + offset();
    panned_ = false;
}

void BeamView::mouseMoveEvent(QMouseEvent* event) {
    const QPoint point = event->pos() + offset();
    if (grip_ && (panned_ || (point - *grip_).manhattanLength() >= QApplication::startDragDistance())) {
        panned_ = true;
        viewport()->setCursor(Qt::ClosedHandCursor);
        horizontalScrollBar()->setValue(grip_->x() - event->pos().x());
        verticalScrollBar()->setValue(grip_->y() - event->pos().y());
        return;
    }
    const bool fold = drawing_.foldAt(point) >= 0;
    setHovered(fold ? -1 : drawing_.nodeAt(point));
    viewport()->setCursor(fold || hovered_ >= 0 ? Qt::PointingHandCursor : Qt::ArrowCursor);
}

void BeamView::mouseReleaseEvent(QMouseEvent* event) {
    constexpr int kUnfoldedAtOnce = 4;
    grip_.reset();
    viewport()->unsetCursor();
    if (panned_ || !state().inspection())
        return;
    const QPoint point = event->pos() + offset();
    if (const int fold = drawing_.foldAt(point); fold >= 0) {
        detail_.unfolded[fold == 0 ? 0 : state().keyOf(tree().nodes[fold].place())] += kUnfoldedAtOnce;
        layOut();
    } else if (const int node = drawing_.nodeAt(point); node < 0) {
        state().select({});
    } else if (const Place place = tree().nodes[node].place(); place.slot < 0) {
        state().selectMine();
    } else {
        state().select(place);
        emit nodeClicked(place);
    }
}

void BeamView::setHovered(int node) {
    if (std::exchange(hovered_, node) == node)
        return;
    const bool selected = node > 0 && drawing_.selectedPath()[node];
    state().setHover({.target = selected ? state().target().pieces[tree().nodes[node].column - 1].word : -1});
    viewport()->update();
}

bool BeamView::viewportEvent(QEvent* event) {
    if (event->type() == QEvent::Leave)
        setHovered(-1);
    if (event->type() != QEvent::ToolTip)
        return BeamArea::viewportEvent(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const int fold = drawing_.foldAt(help->pos() + offset());
    const int node = drawing_.nodeAt(help->pos() + offset());
    QToolTip::showText(help->globalPos(),
                       fold >= 0
                           ? tr("Weaker branches folded here: %1. Click to unfold.").arg(drawing_.foldedUnder(fold))
                       : node >= 0 ? nodeTip(state(), tree().nodes[node])
                                   : QString(),
                       this);
    return true;
}

} // namespace beamscope
