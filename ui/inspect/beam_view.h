#pragma once

#include "ui/inspect/beam_area.h"
#include "ui/inspect/beam_drawing.h"

namespace beamscope {

/// The beam as a tree whose branches read as sentences. Dragging pans it, and Ctrl with the wheel zooms.
class BeamView : public BeamArea {
    Q_OBJECT
public:
    explicit BeamView(InspectState& state);

    const BeamLayout& tree() const { return drawing_.layout(); }
    /// In the viewport.
    QPoint positionOf(int node) const;

    /// How many of each step's best hypotheses are drawn.
    const BeamDetail& detail() const { return detail_; }
    int leaders() const { return detail_.leaders; }
    void setLeaders(int count);
    /// Until one is set, a sentence is in steps if it is short enough to fit, and in words if not.
    Arrangement arrangement() const;
    void setArrangement(Arrangement arrangement);
    double zoom() const { return zoom_; }
    void setZoom(double zoom);
    void zoomToFit();

signals:
    void arranged();

protected:
    void paintContent(QPainter& painter, const QRect& visible) override;
    void showEvent(QShowEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    bool viewportEvent(QEvent* event) override;

private:
    void showSearch();
    void layOut();
    void measure();
    double roominess() const;
    void reveal(QPointF point);
    void revealSelection();
    void zoomAround(double zoom, QPointF anchor);
    void setHovered(int node);

    BeamDrawing drawing_;
    BeamDetail detail_;
    std::optional<Arrangement> arrangement_;
    bool folds_ = true; ///< whether pruned branches of a long sentence give way to keep the tree in sight
    double zoom_ = 1;
    int sentenceNumber_ = -1;
    int shownStep_ = -1;
    bool followsGrowth_ = false;
    int hovered_ = -1;
    std::optional<QPoint> grip_; ///< the point of the drawing that the pressed mouse holds
    bool panned_ = false;
};

} // namespace beamscope
