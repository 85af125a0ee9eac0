#include "ui/experiments/figure_view.h"
#include "ui/theme.h"

#include <qcustomplot.h>

namespace beamscope {

LineView::LineView() {
    // The legend goes beside the lines, where it can hide none of them.
    auto* side = new QCPLayoutInset;
    plot().plotLayout()->addElement(0, 1, side);
    side->addElement(plot().legend, Qt::AlignTop | Qt::AlignLeft);
    plot().plotLayout()->setColumnStretchFactor(1, 0.001);
    plot().plotLayout()->setColumnSpacing(0);
    plot().legend->setVisible(true);
    plot().legend->setMargins({4, 12, 10, 4});
    plot().legend->setIconSize(24, 14);
    plot().legend->setRowSpacing(1);
    plot().legend->setWrap(12);
    plot().xAxis->grid()->setVisible(false);
    plot().yAxis->ticker()->setTickStepStrategy(QCPAxisTicker::tssReadability);
}

void LineView::setFigure(LineFigure figure) {
    figure_ = std::move(figure);
    refresh();
}

void LineView::rebuild() {
    using Shape = QCPScatterStyle;
    constexpr std::array kShapes{Shape::ssCircle, Shape::ssSquare, Shape::ssTriangle, Shape::ssDiamond,
                                 Shape::ssTriangleInverted};
    plot().clearGraphs();
    for (const LineFigure::Series& series : figure_.series) {
        const QColor color = colors().series[series.style % colors().series.size()];
        const bool chosen = std::ranges::count(series.runs, selected()) > 0;
        QCPGraph* graph = plot().addGraph();
        graph->setName(series.name);
        graph->setPen(QPen(color, chosen ? 3.2 : 1.8));
        graph->setScatterStyle(Shape(kShapes[series.style % kShapes.size()], color, color, chosen ? 9 : 7));
        for (const QPointF point : series.points)
            graph->addData(point.x(), point.y());
    }
    plot().plotLayout()->element(0, 1)->setMinimumSize(plot().legend->minimumOuterSizeHint().width(), 0);

    auto ticker = QSharedPointer<QCPAxisTickerText>::create();
    for (const auto& [place, label] : figure_.ticks)
        ticker->addTick(place, label);
    plot().xAxis->setTicker(ticker);
    plot().xAxis->setLabel(figure_.xTitle);
    plot().yAxis->setLabel(figure_.yTitle);
    // BLEU's axis spans a point at least, so that hundredths do not look like cliffs.
    for (QCPAxis* axis : {plot().xAxis, plot().yAxis}) {
        axis->setRange(0, 0.5);
        axis->rescale();
        axis->setRange(axis->range().center(), std::max(1.0, axis->range().size() * 1.14), Qt::AlignCenter);
    }
}

std::vector<FigureView::Mark> LineView::marks() const {
    constexpr double reach = 12;
    std::vector<Mark> marks;
    for (const LineFigure::Series& series : figure_.series) {
        for (std::size_t i = 0; i < series.points.size(); ++i) {
            const double x = plot().xAxis->coordToPixel(series.points[i].x());
            const double y = plot().yAxis->coordToPixel(series.points[i].y());
            marks.push_back({series.runs[i], {x - reach, y - reach, 2 * reach, 2 * reach}});
        }
    }
    return marks;
}

} // namespace beamscope
