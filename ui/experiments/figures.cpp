#include "ui/experiments/figures.h"

#include "core/evaluation/run_spec.h"
#include "core/evaluation/summary_text.h"
#include "ui/common/text.h"
#include "ui/experiments/run_wording.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace beamscope {
namespace {

int placeIn(QStringList& labels, const QString& label) {
    if (!labels.contains(label))
        labels << label;
    return static_cast<int>(labels.indexOf(label));
}

/// An empty cell for each run, settings down and beam sizes across.
GridFigure settingsByBeam(const Experiment& evaluation) {
    std::set<int> beams;
    for (const Run& run : evaluation.runs)
        beams.insert(beamOfRun(run));
    GridFigure figure;
    for (const int beam : beams)
        figure.columns << (beam > 0 ? QObject::tr("beam %1").arg(beam) : QObject::tr("as given"));
    for (int index = 0; index < evaluation.runs.size(); ++index) {
        const Run& run = evaluation.runs[index];
        figure.cells.push_back({placeIn(figure.rows, settingTitle(evaluation, run)),
                                static_cast<int>(std::distance(beams.begin(), beams.find(beamOfRun(run)))), index});
    }
    return figure;
}

/// Turns differences into shades. Those under `least` stay pale, so that noise does not look like an effect.
void scaleShades(GridFigure& figure, double least) {
    double gain = least;
    double loss = least;
    for (const GridFigure::Cell& cell : figure.cells) {
        gain = std::max(gain, cell.shade);
        loss = std::max(loss, -cell.shade);
    }
    for (GridFigure::Cell& cell : figure.cells)
        cell.shade /= cell.shade > 0 ? gain : std::max(gain, std::min(loss, 4 * gain));
}

void showBleu(GridFigure::Cell& cell, const Experiment& experiment) {
    const Run& run = experiment.runs[cell.run];
    cell.text = formatNumber(run.total.bleu());
    if (!run.gain)
        return;
    cell.shade = run.gain->bleu.value;
    cell.bold = run.gain->bleu.low > 0 || run.gain->bleu.high < 0;
    cell.detail = signedText(run.gain->bleu.value) + (cell.bold ? "*" : "");
}

QString gainNote(const Experiment& experiment, const GridFigure& figure) {
    QStringList baselines;
    for (const Run& run : experiment.runs)
        if (run.baseline >= 0)
            placeIn(baselines, runTitle(experiment, run.baseline));
    if (baselines.isEmpty())
        return QObject::tr("BLEU");
    const int first = std::ranges::max(experiment.runs, {}, &Run::baseline).baseline;
    const QString against =
        baselines.size() == 1 ? baselines.front() : settingTitle(experiment, experiment.runs[first]);
    const bool starred = std::ranges::any_of(figure.cells, &GridFigure::Cell::bold);
    return QObject::tr("BLEU, and its gain over %1.").arg(against) +
           (starred ? QObject::tr("\n* The gain's 95% interval leaves out zero.") : QString());
}

LineFigure::Series seriesFor(const Experiment& experiment, int run, const std::vector<LineFigure::Series>& others) {
    const auto& options = experiment.runs[run].options;
    // As kScorings: base is grey, and the coverage score has the accent.
    constexpr std::array kStyles{6, 1, 3, 8, 0, 4, 5, 2, 7};
    int style = options ? kStyles.at(std::ranges::find(kScorings, options->scoring) - kScorings.begin()) : 0;
    while (std::ranges::count(others, style, &LineFigure::Series::style) > 0)
        ++style;
    return {settingTitle(experiment, experiment.runs[run]), style};
}

} // namespace

GridFigure scoringsByBeam(const Experiment& evaluation) {
    GridFigure figure = settingsByBeam(evaluation);
    for (GridFigure::Cell& cell : figure.cells)
        showBleu(cell, evaluation);
    scaleShades(figure, 2);
    figure.note = gainNote(evaluation, figure);
    if (std::ranges::none_of(evaluation.runs, [](const Run& run) { return run.omissions >= 0; }))
        return figure;
    for (GridFigure::Cell& cell : figure.cells)
        if (const int omissions = evaluation.runs[cell.run].omissions; omissions >= 0)
            cell.text += QString(" [%1]").arg(omissions);
    figure.note.insert(figure.note.contains('\n') ? figure.note.indexOf('\n') : figure.note.size(),
                       QObject::tr(" In brackets: omissions found."));
    return figure;
}

GridFigure lengthsByBeam(const Experiment& evaluation) {
    GridFigure figure = settingsByBeam(evaluation);
    for (GridFigure::Cell& cell : figure.cells) {
        const MetricCounts& total = evaluation.runs[cell.run].total;
        cell.text = formatNumber(total.lengthRatio(), 2);
        cell.detail =
            QString("%1 (%2)").arg(formatNumber(total.meanLength(), 1), formatNumber(total.meanLengthDifference(), 1));
        cell.shade = (total.lengthRatio() - 1) / 0.25;
    }
    figure.note = QObject::tr("Length over the references' (%1 tokens); orange is shorter.\n"
                              "In small type: mean length (mean difference from the reference).")
                      .arg(formatNumber(evaluation.runs.front().total.meanReferenceLength(), 1));
    return figure;
}

LineFigure bleuAgainstBeam(const Experiment& evaluation) {
    GridFigure table = settingsByBeam(evaluation);
    std::ranges::stable_sort(table.cells, {}, [](const auto& cell) { return std::pair(cell.row, cell.column); });
    LineFigure figure{QObject::tr("Beam size"), QObject::tr("BLEU")};
    for (const GridFigure::Cell& cell : table.cells) {
        const Run& run = evaluation.runs[cell.run];
        const double x = std::log10(std::max(1, beamOfRun(run)));
        if (cell.row == figure.series.size())
            figure.series.push_back(seriesFor(evaluation, cell.run, figure.series));
        figure.series.back().points.emplace_back(x, run.total.bleu());
        figure.series.back().runs.push_back(cell.run);
        figure.ticks.emplace_back(x, run.options ? QString::number(beamOfRun(run)) : QObject::tr("as given"));
    }
    return figure;
}

LineFigure bleuAgainstLength(const Experiment& evaluation, int run) {
    const int beam = beamOfRun(evaluation.runs[run]);
    LineFigure figure{evaluation.corpus.sourcePath.isEmpty() ? QObject::tr("Words in the reference")
                                                             : QObject::tr("Words in the source"),
                      beam > 0 ? QObject::tr("BLEU at beam %1").arg(beam) : QObject::tr("BLEU")};
    for (const LengthGroup& group : evaluation.byLength)
        figure.ticks.emplace_back(figure.ticks.size(), group.shortest == group.longest
                                                           ? QString::number(group.shortest)
                                                           : QString("%1–%2").arg(group.shortest).arg(group.longest));
    for (int index = 0; index < evaluation.runs.size(); ++index) {
        if (beamOfRun(evaluation.runs[index]) != beam)
            continue;
        LineFigure::Series series = seriesFor(evaluation, index, figure.series);
        for (const LengthGroup& group : evaluation.byLength) {
            series.points.emplace_back(series.points.size(), group.totalOf(evaluation.runs[index]).bleu());
            series.runs.push_back(index);
        }
        figure.series.push_back(std::move(series));
    }
    return figure;
}

GridFigure tuningPicksFigure(const Experiment& tuning) {
    GridFigure figure{.columns = {QObject::tr("beam %1").arg(beamOfRun(tuning.runs.front()))}};
    for (int index = 0; index < tuning.runs.size(); ++index) {
        const Run& run = tuning.runs[index];
        if (!run.chosen)
            continue;
        figure.cells.push_back({.row = placeIn(figure.rows, settingTitle(tuning, run)), .run = index});
        showBleu(figure.cells.back(), tuning);
    }
    scaleShades(figure, 2);
    figure.note = gainNote(tuning, figure);
    return figure;
}

GridFigure weightGrid(const Experiment& tuning, int run) {
    const SearchOptions& centre = *tuning.runs[run].options;
    const auto valuesOf = [&](const Weight& weight) {
        std::set<double> values;
        for (const Run& other : tuning.runs)
            if (other.options->scoring == centre.scoring)
                values.insert(*other.options.*weight.value);
        return values;
    };
    std::vector<Weight> axes = weightsOf(centre.scoring.final);
    std::stable_partition(axes.begin(), axes.end(), [&](const Weight& weight) { return valuesOf(weight).size() > 1; });
    QStringList fixed{scoringLabel(centre.scoring)};
    for (std::size_t i = 2; i < axes.size(); ++i)
        fixed << QString("%1 %2").arg(axes[i].symbol).arg(centre.*axes[i].value);

    GridFigure figure{
        .note =
            QObject::tr("BLEU of %1.\nBlue is above base, orange below; bold is the choice.").arg(fixed.join(", "))};
    const auto label = [&](std::size_t axis, const SearchOptions& options) {
        return axis < axes.size() ? QString::number(options.*axes[axis].value) : QString();
    };
    for (int index = 0; index < tuning.runs.size(); ++index) {
        const Run& other = tuning.runs[index];
        const auto moved = [&](const Weight& weight) { return *other.options.*weight.value != centre.*weight.value; };
        if (other.options->scoring != centre.scoring ||
            std::any_of(axes.begin() + std::min<std::ptrdiff_t>(2, std::ssize(axes)), axes.end(), moved))
            continue;
        const bool runsAway = 10 * other.overBudget > other.total.sentences;
        figure.cells.push_back({.row = placeIn(figure.rows, label(1, *other.options)),
                                .column = placeIn(figure.columns, label(0, *other.options)),
                                .run = index,
                                .text = formatNumber(other.total.bleu()) + (runsAway ? "†" : ""),
                                .shade = other.total.bleu() - tuning.runs.front().total.bleu(),
                                .bold = other.chosen});
    }
    if (std::ranges::any_of(figure.cells, [](const GridFigure::Cell& cell) { return cell.text.endsWith("†"); }))
        figure.note += QObject::tr("\n† An estimate: the search often ran on, and was stopped early.");
    figure.columnTitle = axes.empty() ? "" : axes[0].symbol;
    figure.rowTitle = axes.size() < 2 ? "" : axes[1].symbol;
    scaleShades(figure, 0.5);
    return figure;
}

} // namespace beamscope
