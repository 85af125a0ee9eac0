#pragma once

#include "core/analysis/winner_map.h"
#include "ui/export.h"
#include "ui/inspect/inspector.h"
#include "ui/inspect/label_cache.h"

#include <QWidget>

namespace beamscope {

/// A winner map with its winners in words, and in groups by what they cover.
struct WordedMap {
    WinnerMap map;
    QStringList texts;        ///< [winners]
    std::vector<int> groupOf; ///< [winners]
    QStringList labels;       ///< [groups]
};

/// For the worker only.
WordedMap searchedMap(const WinnerMap& map, Workbench& bench);
/// The map of an imported list.
WordedMap rerankedMap(const Inspection& list);

/// Which translation wins at each α and β. Winners that cover the source alike share a letter and a colour.
class MapView : public QWidget {
    Q_OBJECT
public:
    MapView();

    const WinnerMap& map() const { return map_.map; }
    /// With no cells, it shows the note instead.
    void setMap(WordedMap map, const QString& note = {});
    /// Where the ring is drawn.
    void setCurrent(const SearchOptions& options);
    QRectF cellRect(int column, int row) const;
    const QStringList& labels() const { return map_.labels; }
    Figure figure();

signals:
    void chosen(const beamscope::SearchOptions& options);
    /// It was clicked, or Enter was pressed, while it had no cells.
    void wanted();

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    QRectF gridIn(QSizeF size, int legendLines) const;
    int legendLines() const;
    QRectF cellIn(const QRectF& grid, double column, double row) const;
    std::optional<QPoint> cellAt(QPointF point) const;
    void paint(QPainter& painter, QSizeF size, int legendLines);
    /// The groups that get a line of the legend, a letter and a colour. If there are more, the last line is for them.
    std::vector<int> named(int legendLines) const;
    void paintCells(QPainter& painter, const QRectF& grid, const std::vector<int>& named) const;

    WordedMap map_;
    std::vector<int> bySize_; ///< groups: the first, then those with most cells
    QString note_;
    SearchOptions current_;
    LabelCache plain_;
    LabelCache letters_;
};

} // namespace beamscope
