#include "ui/experiments/run_wording.h"

#include "core/evaluation/run_spec.h"
#include "core/evaluation/summary_text.h"
#include "core/model/model_settings.h"
#include "ui/common/text.h"

#include <QFileInfo>

#include <algorithm>

namespace beamscope {

int beamOfRun(const Run& run) {
    return run.options ? run.options->beam : 0;
}

QString scoringLabel(const Scoring& scoring) {
    return nameOf(scoring).replace("ln", "LN").replace("cp", "CP").replace("cs", "CS").replace('-', ' ');
}

QString settingTitle(const Experiment& experiment, const Run& run) {
    if (!run.options) {
        const QString file = QFileInfo(run.name).fileName();
        const auto sameFile = [&file](const Run& other) { return QFileInfo(other.name).fileName() == file; };
        return std::ranges::count_if(experiment.runs, sameFile) > 1 ? run.name : file;
    }
    const auto settingsText = [](const SearchOptions& options) {
        return weightsText(options) + (options.maxLength > 0 ? QString(" ≤ %1").arg(options.maxLength) : "");
    };
    const QString settings = settingsText(*run.options);
    const auto rival = [&](const Run& other) {
        return other.options->scoring == run.options->scoring && settingsText(*other.options) != settings;
    };
    const QString name = scoringLabel(run.options->scoring);
    return !settings.isEmpty() && std::ranges::any_of(experiment.runs, rival) ? name + " (" + settings.trimmed() + ')'
                                                                              : name;
}

QString runTitle(const Experiment& experiment, int run) {
    const Run& named = experiment.runs[run];
    const QString title = settingTitle(experiment, named);
    return named.options ? QObject::tr("%1 at beam %2").arg(title, QString::number(beamOfRun(named))) : title;
}

QString contrastTitle(const Experiment& experiment, int run, int other) {
    const auto& own = experiment.runs[run].options;
    const auto& others = experiment.runs[other].options;
    if (!own || own->beam != others->beam)
        return runTitle(experiment, run);
    return own->scoring != others->scoring ? scoringLabel(own->scoring)
                                           : settingTitle(experiment, experiment.runs[run]);
}

QString runVerdict(const Experiment& experiment, int run) {
    const Run& shown = experiment.runs[run];
    const QString score =
        QObject::tr("%1 scores %2 BLEU").arg(runTitle(experiment, run), formatNumber(shown.total.bleu()));
    if (shown.baseline < 0)
        return score + '.';
    const double gain = shown.total.bleu() - experiment.runs[shown.baseline].total.bleu();
    const QString compared =
        QObject::tr("%1, %2 against %3.").arg(score, signedText(gain), contrastTitle(experiment, shown.baseline, run));
    if (experiment.kind == Experiment::Kind::Tuning)
        return shown.chosen ? compared + QObject::tr(" Being chosen here flatters it: evaluate it on other sentences.")
                            : compared;
    const Interval& interval = shown.gain->bleu;
    return compared + (interval.low > 0 || interval.high < 0
                           ? QObject::tr(" That is more than chance (95% interval %1 to %2).")
                           : QObject::tr(" That could be chance (95% interval %1 to %2)."))
                          .arg(signedText(interval.low), signedText(interval.high));
}

QString runDetails(const Experiment& experiment, int run) {
    const Run& shown = experiment.runs[run];
    const MetricCounts& total = shown.total;
    QStringList lines{shown.options ? weightsText(*shown.options) : QString()};
    lines << QObject::tr("BLEU %1, chrF %2").arg(formatNumber(total.bleu()), formatNumber(total.chrf()));
    if (const auto& interval = shown.bleuInterval)
        lines << QObject::tr("95% interval of BLEU: %1 to %2")
                     .arg(formatNumber(interval->low), formatNumber(interval->high));
    if (const auto& gain = shown.gain)
        lines << QObject::tr("Against %1: BLEU %2, p = %3")
                     .arg(runTitle(experiment, shown.baseline), gainText(gain->bleu), formatNumber(gain->pValue, 3));
    lines << QObject::tr("Mean length %1, mean difference %2, ratio %3")
                 .arg(formatNumber(total.meanLength(), 1), formatNumber(total.meanLengthDifference()),
                      formatNumber(total.lengthRatio(), 3));
    if (shown.cut > 0)
        lines << QObject::tr("Sentences cut at the length limit: %1").arg(shown.cut);
    if (shown.overBudget > 0)
        lines << QObject::tr("Searches stopped early for running on: %1").arg(shown.overBudget);
    if (shown.omissions >= 0)
        lines << QObject::tr("Omissions found: %1").arg(shown.omissions);
    return lines.join('\n').trimmed();
}

} // namespace beamscope
