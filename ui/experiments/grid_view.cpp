#include "ui/experiments/figure_view.h"
#include "ui/theme.h"

#include <qcustomplot.h>

namespace beamscope {
namespace {

constexpr double kTallestGridCell = 84; // pixels; a short table does not stretch to fill its plot

QRectF gridCellArea(const QCustomPlot& plot, const GridFigure::Cell& cell) {
    return {QPointF(plot.xAxis2->coordToPixel(cell.column - 0.5), plot.yAxis->coordToPixel(cell.row - 0.5)),
            QPointF(plot.xAxis2->coordToPixel(cell.column + 0.5), plot.yAxis->coordToPixel(cell.row + 0.5))};
}

void labelGridAxis(QCPAxis& axis, const QStringList& labels, const QString& title) {
    auto ticker = QSharedPointer<QCPAxisTickerText>::create();
    for (int i = 0; i < labels.size(); ++i)
        ticker->addTick(i, labels[i]);
    axis.setTicker(ticker);
    axis.setRange(-0.5, std::max<double>(1, labels.size()) - 0.5);
    axis.setLabel(title);
    axis.setPadding(6);
    axis.setTickLabelColor(colors().text);
}

/// Draws the cell's text as large as fits, and its detail beside or below it if there is room.
void drawGridText(QPainter& painter, const QRectF& area, const GridFigure::Cell& cell, QFont font) {
    font.setWeight(cell.bold ? QFont::Bold : QFont::Normal);
    const QSizeF natural = QFontMetricsF(font).size(0, cell.text);
    const double fit = std::min({1.0, (area.width() - 6) / natural.width(), area.height() / natural.height()});
    if (fit < 0.6)
        return;
    const QFont main = scaledFont(font, fit, font.weight());
    const QFont small = scaledFont(font, 0.85 * fit);
    const double gap = QFontMetricsF(small).horizontalAdvance(cell.detail.leftJustified(6, '0')) + 6;
    QRectF mainArea = area;
    QRectF detailArea;
    if (!cell.detail.isEmpty() && area.height() > 2.4 * natural.height()) {
        mainArea.translate(0, -natural.height() / 2);
        detailArea = area.translated(0, natural.height() / 2);
    } else if (!cell.detail.isEmpty() && area.width() > natural.width() + gap + 12) {
        mainArea.translate(-gap / 2, 0);
        detailArea = area.translated(natural.width() / 2 + 3, 0);
    }
    painter.setPen(colors().text);
    painter.setFont(main);
    painter.drawText(mainArea, Qt::AlignCenter, cell.text);
    painter.setFont(small);
    painter.setPen(mix(colors().text, colors().muted, 0.6));
    if (detailArea.isValid())
        painter.drawText(detailArea, Qt::AlignCenter, cell.detail);
}

} // namespace

class GridView::Cells : public QCPLayerable {
public:
    explicit Cells(GridView& view) : QCPLayerable(&view.plot(), "main"), view_(view) {}

protected:
    void applyDefaultAntialiasingHint(QCPPainter* painter) const override { painter->setAntialiasing(true); }

    void draw(QCPPainter* painter) override {
        for (const GridFigure::Cell& cell : view_.figure_.cells) {
            const QRectF area = gridCellArea(*parentPlot(), cell).adjusted(1.5, 1.5, -1.5, -1.5);
            const QColor hue = cell.shade > 0 ? colors().accent : colors().warning;
            const bool selected = cell.run == view_.selected();
            painter->setPen(selected ? QPen(colors().text, 2) : QPen(Qt::NoPen));
            painter->setBrush(
                mix(mix(colors().card, colors().border, 0.4), hue, 0.5 * std::min(1.0, std::abs(cell.shade))));
            painter->drawRoundedRect(area, 4, 4);
            drawGridText(*painter, area, cell, parentPlot()->font());
        }
    }

private:
    GridView& view_;
};

GridView::GridView() {
    new Cells(*this);
    plot().xAxis2->setVisible(true);
    plot().xAxis->setTicks(false);
    plot().axisRect()->setMinimumMargins({8, 8, 8, 8});
    plot().yAxis->setRangeReversed(true);
    connect(&plot(), &QCustomPlot::afterLayout, this, [this] {
        const double rows = std::max<double>(figure_.rows.size(), plot().axisRect()->height() / kTallestGridCell);
        plot().yAxis->setRange(-0.5, rows - 0.5);
    });
    setFigure({});
}

void GridView::setFigure(GridFigure figure) {
    figure_ = std::move(figure);
    refresh();
}

void GridView::rebuild() {
    for (QCPAxis* axis : plot().axisRect()->axes()) {
        axis->setBasePen(Qt::NoPen);
        axis->setTickPen(Qt::NoPen);
        axis->setTickLength(0);
        axis->grid()->setVisible(false);
    }
    labelGridAxis(*plot().xAxis2, figure_.columns, figure_.columnTitle);
    // The rows' title goes into their labels, since a Greek letter on its side is hard to read.
    QStringList rows = figure_.rows;
    for (QString& row : rows)
        row = (figure_.rowTitle + ' ' + row).trimmed();
    labelGridAxis(*plot().yAxis, rows, {});
    plot().xAxis->setLabel(figure_.note);
    plot().xAxis->setLabelFont(scaledFont(plot().font(), 0.88));
}

std::vector<FigureView::Mark> GridView::marks() const {
    std::vector<Mark> marks;
    marks.reserve(figure_.cells.size());
    for (const GridFigure::Cell& cell : figure_.cells)
        marks.push_back({cell.run, gridCellArea(plot(), cell)});
    return marks;
}

} // namespace beamscope
