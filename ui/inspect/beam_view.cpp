#include "ui/inspect/beam_view.h"

#include "ui/inspect/wording.h"
#include "ui/theme.h"

#include <QApplication>
#include <QHelpEvent>
#include <QPainter>
#include <QScrollBar>
#include <QToolTip>

#include <cmath>

namespace beamscope {

BeamView::BeamView(InspectState& state, QWidget* parent) : QAbstractScrollArea(parent), state_(state), drawing_(state) {
    setFrameShape(QFrame::NoFrame);
    setAccessibleName(tr("Beam tree"));
    setMinimumHeight(70);
    viewport()->setMouseTracking(true);
    viewport()->setAttribute(Qt::WA_OpaquePaintEvent);
    horizontalScrollBar()->setSingleStep(30);
    verticalScrollBar()->setSingleStep(20);
    connect(&state, &InspectState::searchChanged, this, &BeamView::showSearch);
    connect(&state, &InspectState::stepChanged, this, [this] {
        if (state_.inspection() && std::exchange(shownStep_, state_.step()) != state_.step())
            reveal({drawing_.front(), -1});
    });
    connect(&state, &InspectState::selectionChanged, this, &BeamView::revealSelection);
    connect(&state, &InspectState::hoverChanged, viewport(), qOverload<>(&QWidget::update));
}

void BeamView::showSearch() {
    if (std::exchange(sentenceNumber_, state_.sentenceNumber()) != sentenceNumber_) {
        detail_.unfolded.clear();
        followsGrowth_ = true;
        verticalScrollBar()->setValue(0);
    }
    layOut();
    if (!state_.inspection())
        return;
    // A first search is followed as it grows, then read from its start. Later ones leave the view where it is.
    shownStep_ = state_.step();
    if (followsGrowth_)
        reveal({state_.trace().done ? 0 : drawing_.front(), -1});
    followsGrowth_ = followsGrowth_ && !state_.trace().done;
}

void BeamView::layOut() {
    hovered_ = -1;
    drawing_.setLayout(BeamLayout::of(state_, detail_));
    measure();
}

void BeamView::measure() {
    const QSize room = viewport()->size();
    const bool wide = state_.inspection() && state_.trace().options.beam > BeamDetail().leaders;
    drawing_.measure(scaledFont(font(), zoom_ * roominess()), arrangement(), maximumViewportSize() - QSize(12, 12),
                     folds_ && zoom_ <= 1 && (arrangement() == Arrangement::Words || wide));
    horizontalScrollBar()->setRange(0, static_cast<int>(drawing_.size().width()) - room.width());
    verticalScrollBar()->setRange(0, static_cast<int>(drawing_.size().height()) - room.height());
    for (QScrollBar* bar : {horizontalScrollBar(), verticalScrollBar()})
        bar->setPageStep(bar->orientation() == Qt::Horizontal ? room.width() : room.height());
    viewport()->update();
    emit arranged();
}

/// How much larger a small search is drawn in a large view, as in a lesson.
double BeamView::roominess() const {
    if (!state_.inspection())
        return 1;
    const double em = font().pixelSize();
    const double across = width() / (5 * em * (std::ssize(state_.inspection()->source.pieces) + 2));
    const double down = height() / (2.3 * em * (3 * state_.trace().options.beam + 2));
    return std::clamp(std::min(across, down), 1.0, 1.6);
}

/// Columns show how a small beam works. The result plays no part, so that they stay while α and β move.
Arrangement BeamView::arrangement() const {
    constexpr double kColumnWidth = 4.2; // in heights of the font
    const bool small = !state_.inspection() ||
                       (state_.trace().options.beam <= BeamDetail().leaders &&
                        state_.inspection()->source.pieces.size() * kColumnWidth * font().pixelSize() <= width());
    return arrangement_.value_or(small ? Arrangement::Steps : Arrangement::Words);
}

void BeamView::setArrangement(Arrangement arrangement) {
    arrangement_ = arrangement;
    zoomAround(zoom_, {});
}

QPoint BeamView::offset() const {
    return {horizontalScrollBar()->value(), verticalScrollBar()->value()};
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
    if (state_.chosen())
        if (const int node = tree().nodeAt(*state_.chosen()); node < 0 || drawing_.rowOf(node) < 0)
            layOut();
    if ((state_.chosen() || state_.mineSelected()) && !underMouse() && state_.atEnd()) {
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

void BeamView::setPlaceholder(const QString& text) {
    placeholder_ = text;
    viewport()->update();
}

Export BeamView::figure() const {
    auto drawing = std::make_shared<BeamDrawing>(state_);
    return figureExport(
        tr("Beam tree"),
        [this, drawing] {
            drawing->setLayout(tree());
            drawing->measure(font(), arrangement());
            return drawing->size().toSize();
        },
        [drawing](QPainter& painter, QSize size) { drawing->paint(painter, QRectF({}, size)); });
}

void BeamView::paintEvent(QPaintEvent* event) {
    QPainter painter(viewport());
    painter.fillRect(event->rect(), colors().card);
    if (!state_.inspection()) {
        painter.setPen(colors().muted);
        painter.drawText(viewport()->rect(), Qt::AlignCenter | Qt::TextWordWrap, placeholder_);
        return;
    }
    painter.translate(-offset());
    drawing_.paint(painter, event->rect().translated(offset()), hovered_);
}

void BeamView::resizeEvent(QResizeEvent* /*event*/) {
    measure();
}

void BeamView::changeEvent(QEvent* event) {
    QAbstractScrollArea::changeEvent(event);
    if (event->type() == QEvent::FontChange)
        measure();
}

void BeamView::wheelEvent(QWheelEvent* event) {
    if (event->modifiers().testFlag(Qt::ControlModifier))
        zoomAround(zoom_ * std::pow(1.001, event->angleDelta().y()), event->position());
    else if (verticalScrollBar()->maximum() == 0 || event->modifiers().testFlag(Qt::ShiftModifier))
        horizontalScrollBar()->setValue(offset().x() - event->angleDelta().x() - event->angleDelta().y());
    else
        QAbstractScrollArea::wheelEvent(event);
}

/// Left and right step through the search, which the page does.
void BeamView::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Left || event->key() == Qt::Key_Right)
        event->ignore();
    else if (event->key() == Qt::Key_Return && state_.inspection() && !state_.mineSelected())
        emit nodeClicked(state_.selected());
    else
        QAbstractScrollArea::keyPressEvent(event);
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
    if (panned_ || !state_.inspection())
        return;
    const QPoint point = event->pos() + offset();
    if (const int fold = drawing_.foldAt(point); fold >= 0) {
        detail_.unfolded[fold == 0 ? 0 : state_.keyOf(tree().nodes[fold].place())] += kUnfoldedAtOnce;
        layOut();
    } else if (const int node = drawing_.nodeAt(point); node < 0) {
        state_.select({});
    } else if (const Place place = tree().nodes[node].place(); place.slot < 0) {
        state_.selectMine();
    } else {
        state_.select(place);
        emit nodeClicked(place);
    }
}

void BeamView::setHovered(int node) {
    if (std::exchange(hovered_, node) == node)
        return;
    const bool selected = node > 0 && drawing_.selectedPath()[node];
    state_.setHover({.target = selected ? state_.target().pieces[tree().nodes[node].column - 1].word : -1});
    viewport()->update();
}

bool BeamView::viewportEvent(QEvent* event) {
    if (event->type() == QEvent::Leave)
        setHovered(-1);
    if (event->type() != QEvent::ToolTip)
        return QAbstractScrollArea::viewportEvent(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const int fold = drawing_.foldAt(help->pos() + offset());
    const int node = drawing_.nodeAt(help->pos() + offset());
    QToolTip::showText(help->globalPos(),
                       fold >= 0
                           ? tr("Weaker branches folded here: %1. Click to unfold.").arg(drawing_.foldedUnder(fold))
                       : node >= 0 ? nodeTip(state_, tree().nodes[node])
                                   : QString(),
                       this);
    return true;
}

} // namespace beamscope
