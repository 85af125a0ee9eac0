#pragma once

#include "core/analysis/coverage_table.h"
#include "ui/inspect/label_cache.h"

#include <QObject>

class QCPAxisRect;
class QCPBars;
class QCPItemStraightLine;
class QCustomPlot;

namespace beamscope {

/// What AttentionPlot draws: the axes, bars and lines of a plot, and the cells and labels around them. All positions
/// are in the plot's pixels.
class AttentionChart : public QObject {
public:
    struct Content {
        CoverageTable table;
        bool heatmap = true;
        bool bars = true;
        bool fit = true;         ///< cells shrink, and labels are thinned out, before anything scrolls
        QStringList toCome;      ///< the labels of columns that later steps add, for which room is kept
        std::vector<int> marked; ///< source words
        QHash<QString, QString> glosses;
        int litSource = -1;
        int litTarget = -1;
    };

    /// The plot owns it.
    explicit AttentionChart(QCustomPlot& plot);

    Content content;

    /// Fits the content into a size, and returns how much of the grid is then out of sight. Call scrollTo() next.
    QSize arrange(QSize size, const QFont& font);
    void scrollTo(QPoint offset);
    /// A size at which every word has its label, and which is as wide as `room` if that is enough.
    QSize fullSize(QSize room, const QFont& font);

    /// The part of the heatmap that is in sight.
    QRectF grid() const { return grid_; }
    /// The whole heatmap in small, in the corner between the labels. Empty unless some of it is out of sight.
    QRectF overview() const { return overview_; }
    QSizeF extent() const { return {edges_.back(), rowHeight_ * std::ssize(content.table.rows)}; }
    double rowTop(int row) const { return grid_.top() + row * rowHeight_ - offset_.y(); }
    double columnLeft(int column) const { return grid_.left() + edges_[column] - offset_.x(); }
    /// −1 outside the grid.
    int rowAt(double y) const;
    int columnAt(double x) const;
    QString columnLabel(int column) const;

private:
    QString rowLabel(int row) const;
    bool marked(int row) const;
    double arrangeColumns(double room);
    void chooseLabels();
    void fillBars();
    void paintRows(QPainter& painter) const;
    void paintColumns(QPainter& painter) const;
    void paintWeights(QPainter& painter) const;
    void paintCells(QPainter& painter) const;
    void paintOverview(QPainter& painter) const;
    void paintHeadings(QPainter& painter) const;

    QCustomPlot& plot_;
    QCPAxisRect* barRect_;
    QCPBars* bars_;
    QCPBars* markedBars_;
    QCPBars* lifts_;
    QCPItemStraightLine* betaLine_;
    QCPItemStraightLine* oneLine_;

    LabelCache plain_;
    LabelCache bold_;
    LabelCache small_;
    double em_ = 13;
    QSize size_;
    QRectF grid_;
    QRectF overview_;
    QRectF barArea_;
    double rowHeight_ = 1;
    std::vector<double> edges_{0}; ///< [columns + 1], from the first column's left
    std::vector<bool> labelledRows_;
    std::vector<bool> labelledColumns_;
    bool slanted_ = false; ///< the column labels
    QPoint offset_;
};

} // namespace beamscope
