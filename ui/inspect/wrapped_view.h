#pragma once

#include "ui/inspect/beam_area.h"
#include "ui/inspect/wrapped_beam.h"

namespace beamscope {

/// The wrapped beam. It fits itself to its room, and scrolls only if the smallest type is too large.
class WrappedView : public BeamArea {
    Q_OBJECT
public:
    explicit WrappedView(InspectState& state);

    const WrappedBeam& beam() const { return beam_; }
    /// How many of the step's best hypotheses are drawn.
    void setLeaders(int count);

signals:
    void arranged();

protected:
    void paintContent(QPainter& painter, const QRect& visible) override;
    void showEvent(QShowEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    bool viewportEvent(QEvent* event) override;

private:
    void layOut();
    QString tipAt(QPoint point) const;

    Typeface typeface_;
    WrappedBeam beam_;
    int leaders_ = WrappedBeam::kLeaders;
};

} // namespace beamscope
