#pragma once

#include "core/evaluation/experiment.h"

#include <QPointF>

namespace beamscope {

/// A table whose cells are runs.
struct GridFigure {
    struct Cell {
        int row = 0;
        int column = 0;
        int run = 0;
        QString text;
        QString detail;   ///< shown if there is room
        double shade = 0; ///< −1 (orange) to 1 (blue)
        bool bold = false;
    };

    QStringList rows;
    QStringList columns;
    QString rowTitle;
    QString columnTitle;
    QString note;
    std::vector<Cell> cells;
};

/// Lines whose points belong to runs.
struct LineFigure {
    struct Series {
        QString name;
        int style = 0; ///< a scoring has the same colour and marker in every figure
        std::vector<QPointF> points;
        std::vector<int> runs; ///< [points]
    };

    QString xTitle;
    QString yTitle;
    std::vector<std::pair<double, QString>> ticks;
    std::vector<Series> series;
};

/// The paper's Table 1: BLEU of each scoring at each beam size.
GridFigure scoringsByBeam(const Experiment& evaluation);
/// Its Figure 2.
LineFigure bleuAgainstBeam(const Experiment& evaluation);
/// Its Table 2.
GridFigure lengthsByBeam(const Experiment& evaluation);
/// Its Figure 3, for the runs with the beam size of `run`.
LineFigure bleuAgainstLength(const Experiment& evaluation, int run);
/// What tuning chose for each scoring.
GridFigure tuningPicksFigure(const Experiment& tuning);
/// Its Table 3: the slice of a scoring's grid that holds `run`, over α and β or whatever weights it has instead.
GridFigure weightGrid(const Experiment& tuning, int run);

} // namespace beamscope
