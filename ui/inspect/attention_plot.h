#pragma once

#include "core/analysis/coverage_table.h"
#include "ui/export.h"

#include <QHash>
#include <QWidget>

class QCustomPlot;
class QScrollBar;

namespace beamscope {

class AttentionChart;

/// An attention heatmap and coverage bars that share the source axis. Labels never collide: it leaves some out, or
/// shows a window on the whole, with an overview in its corner.
class AttentionPlot : public QWidget {
    Q_OBJECT
public:
    AttentionPlot();

    const CoverageTable& table() const;
    /// An empty table clears the plot. Room is kept for the columns `toCome`, so that it stays still as they are added.
    void setTable(CoverageTable table, const QStringList& toCome = {});
    /// Whether a long sentence shrinks to fit, with labels for some words only, instead of showing a window.
    void setFitting(bool fit);
    /// Without the heatmap, the bars take its room.
    void setHeatmapVisible(bool visible);
    void setBarsVisible(bool visible);
    /// Source words to show in the warning colour, such as those left out.
    void setMarkedWords(std::vector<int> words);
    /// A note, such as pinyin and meaning, to write beside each source word that has one.
    void setGlosses(const QHash<QString, QString>& glosses);
    /// Lights a source word and a target word; −1 is none. They are scrolled to unless the pointer is here.
    void setLitWords(int source, int target);
    /// Scrolls to the last column and to the row that it looks at most.
    void revealLastColumn();

    /// The middle of a cell, in canvas().
    QPoint cellCenter(int row, int column) const;
    QWidget* canvas() const;
    /// The whole table, however large.
    Figure figure();
    /// The rows and columns that are in sight, as x and y.
    QRect cellsInSight() const;

signals:
    /// Either may be −1.
    void wordsHovered(int source, int target);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void redraw();
    void reveal(int row, int column);
    void centerOn(QPointF point);
    QString tipAt(QPoint point) const;

    QCustomPlot* plot_;
    AttentionChart* chart_;
    QScrollBar* across_;
    QScrollBar* down_;
};

} // namespace beamscope
