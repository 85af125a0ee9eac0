#pragma once

#include "ui/experiments/figures.h"
#include "ui/export.h"

#include <QWidget>

class QCustomPlot;

namespace beamscope {

/// A plot in which each mark stands for a run. A click or the arrow keys choose one.
class FigureView : public QWidget {
    Q_OBJECT
public:
    /// Gives the tooltip of a run.
    std::function<QString(int run)> tip;

    void setSelected(int run);
    /// On a slide, without the selection. It takes at least `size`, and is scaled down if that is too much.
    Export exported(const QString& name, const Experiment& experiment, QSize size = {880, 420});
    /// Where a run is drawn, in the plot's pixels; nothing if it is not.
    std::optional<QPointF> positionOf(int run) const;
    QWidget* canvas() const;

signals:
    void runChosen(int run);

protected:
    struct Mark {
        int run;
        QRectF area; ///< in pixels
    };

    FigureView();
    QCustomPlot& plot() const { return *plot_; }
    int selected() const { return selected_; }
    /// Builds the plot's contents anew, with the present colours and selection.
    virtual void rebuild() = 0;
    virtual std::vector<Mark> marks() const = 0;
    void refresh();
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    int runAt(QPointF position) const;
    int runTowards(QPointF direction) const;

    QCustomPlot* plot_;
    int selected_ = -1;
};

class GridView : public FigureView {
public:
    GridView();
    void setFigure(GridFigure figure);
    const GridFigure& figure() const { return figure_; }

private:
    class Cells;

    void rebuild() override;
    std::vector<Mark> marks() const override;

    GridFigure figure_;
};

class LineView : public FigureView {
public:
    LineView();
    void setFigure(LineFigure figure);
    const LineFigure& figure() const { return figure_; }

private:
    void rebuild() override;
    std::vector<Mark> marks() const override;

    LineFigure figure_;
};

/// Writes every figure of an experiment into a folder, once for each suffix: svg, pdf or png. Throws Error.
void saveFigures(const Experiment& experiment, const QString& folder, const QStringList& suffixes);

} // namespace beamscope
