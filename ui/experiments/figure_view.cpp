#include "ui/experiments/figure_view.h"

#include "core/evaluation/summary_text.h"
#include "core/model/model_settings.h"
#include "ui/theme.h"

#include <qcustomplot.h>

#include <set>

namespace beamscope {

FigureView::FigureView() : plot_(new QCustomPlot) {
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(plot_);
    plot_->setMinimumSize(240, 150);
    plot_->setFocusPolicy(Qt::StrongFocus);
    plot_->installEventFilter(this);
    stylePlot(*plot_);
    connect(&Theme::instance(), &Theme::changed, this, &FigureView::refresh);
}

QWidget* FigureView::canvas() const {
    return plot_;
}

void FigureView::setSelected(int run) {
    selected_ = run;
    refresh();
}

void FigureView::refresh() {
    rebuild();
    plot_->replot(QCustomPlot::rpQueuedReplot);
}

Export FigureView::exported(const QString& name, const Experiment& experiment, QSize size) {
    const auto paint = [this](QPainter& painter, QSize area) {
        const int selected = selected_;
        setSelected(-1);
        plot_->toPainter(static_cast<QCPPainter*>(&painter), area.width(), area.height());
        setSelected(selected);
    };
    // Each plot draws its own legend.
    return slideExport({name,
                        {},
                        [size](QSize room) {
                            return size.expandedTo({room.width(), std::min(room.height(), 2 * size.height())});
                        },
                        paint},
                       name, scopeText(experiment));
}

std::optional<QPointF> FigureView::positionOf(int run) const {
    for (const Mark& mark : marks())
        if (mark.run == run)
            return mark.area.center();
    return std::nullopt;
}

int FigureView::runAt(QPointF position) const {
    int run = -1;
    double nearest = std::numeric_limits<double>::max();
    for (const Mark& mark : marks()) {
        const double distance = QLineF(mark.area.center(), position).length();
        if (mark.area.contains(position) && distance < nearest) {
            nearest = distance;
            run = mark.run;
        }
    }
    return run;
}

int FigureView::runTowards(QPointF direction) const {
    const std::vector<Mark> all = marks();
    const std::optional<QPointF> from = positionOf(selected_);
    if (!from)
        return all.empty() ? -1 : all.front().run;
    int run = -1;
    double nearest = std::numeric_limits<double>::max();
    for (const Mark& mark : all) {
        const QPointF way = mark.area.center() - *from;
        const double ahead = QPointF::dotProduct(way, direction);
        const double distance = ahead + 10 * (way - ahead * direction).manhattanLength();
        if (mark.run != selected_ && ahead > 0.01 && distance < nearest) {
            nearest = distance;
            run = mark.run;
        }
    }
    return run;
}

bool FigureView::eventFilter(QObject* /*watched*/, QEvent* event) {
    static const std::map<int, QPointF> arrows{
        {Qt::Key_Left, {-1, 0}}, {Qt::Key_Right, {1, 0}}, {Qt::Key_Up, {0, -1}}, {Qt::Key_Down, {0, 1}}};
    int chosen = -1;
    if (event->type() == QEvent::MouseMove) {
        const bool onMark = runAt(static_cast<QMouseEvent*>(event)->position()) >= 0;
        plot_->setCursor(onMark ? Qt::PointingHandCursor : Qt::ArrowCursor);
    } else if (event->type() == QEvent::MouseButtonPress) {
        chosen = runAt(static_cast<QMouseEvent*>(event)->position());
    } else if (event->type() == QEvent::KeyPress && arrows.contains(static_cast<QKeyEvent*>(event)->key())) {
        chosen = runTowards(arrows.at(static_cast<QKeyEvent*>(event)->key()));
    } else if (event->type() == QEvent::ToolTip && tip) {
        const auto* help = static_cast<QHelpEvent*>(event);
        const int run = runAt(help->pos());
        QToolTip::showText(help->globalPos(), run >= 0 ? tip(run) : QString(), plot_);
        return true;
    }
    if (chosen >= 0)
        emit runChosen(chosen);
    return chosen >= 0;
}

void saveFigures(const Experiment& experiment, const QString& folder, const QStringList& suffixes) {
    const auto save = [&](FigureView& view, const QString& name, QSize size) {
        for (const QString& suffix : suffixes)
            view.exported(QString(name).replace('-', ' ').replace("bleu", "BLEU"), experiment, size)
                .write(folder + '/' + name + '.' + suffix);
    };
    const auto saveGrid = [&](const GridFigure& figure, const QString& name, int cellWidth) {
        GridView view;
        view.setFigure(figure);
        const int labels = view.fontMetrics().size(0, figure.rows.join('\n')).width();
        save(view, name,
             {70 + labels + std::max(400, cellWidth * static_cast<int>(figure.columns.size())),
              115 + 30 * static_cast<int>(figure.rows.size())});
    };
    const auto saveLines = [&](const LineFigure& figure, const QString& name) {
        LineView view;
        view.setFigure(figure);
        save(view, name, {660, 380});
    };

    if (experiment.kind == Experiment::Kind::Tuning) {
        saveGrid(tuningPicksFigure(experiment), "tuning-picks", 150);
        for (int run = 1; run < experiment.runs.size(); ++run)
            if (const Run& pick = experiment.runs[run]; pick.chosen)
                saveGrid(weightGrid(experiment, run), "grid-" + nameOf(pick.options->scoring), 62);
        return;
    }
    saveGrid(scoringsByBeam(experiment), "scorings-by-beam", 140);
    saveGrid(lengthsByBeam(experiment), "lengths", 130);
    saveLines(bleuAgainstBeam(experiment), "bleu-against-beam");
    std::set<int> beams;
    for (int run = 0; run < experiment.runs.size(); ++run) {
        const auto& options = experiment.runs[run].options;
        if (beams.insert(options ? options->beam : 0).second)
            saveLines(bleuAgainstLength(experiment, run),
                      "bleu-against-length" + (options ? QString("-beam-%1").arg(options->beam) : ""));
    }
}

} // namespace beamscope
