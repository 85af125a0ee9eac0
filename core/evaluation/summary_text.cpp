#include "core/evaluation/summary_text.h"

#include "core/evaluation/run_spec.h"
#include "core/text/columns.h"

#include <QFileInfo>
#include <QLocale>

#include <algorithm>
#include <cmath>

namespace beamscope {
namespace {

struct TextColumn {
    QString title;
    bool numeric;
    std::function<QString(const Run&)> cell;
};

std::vector<TextColumn> textColumns(const Experiment& experiment) {
    const auto fixed = [](double value, int decimals) { return QString::number(value, 'f', decimals); };
    const auto withGain = [](auto cell) { return [cell](const Run& run) { return run.gain ? cell(run) : QString(); }; };
    return {
        {"run", false, [](const Run& run) { return run.options ? run.name.section(':', 0, 0) : run.name; }},
        {"weights", false, [](const Run& run) { return run.options ? weightsText(*run.options) : QString(); }},
        {"BLEU", true, [=](const Run& run) { return fixed(run.total.bleu(), 2); }},
        {"chrF", true, [=](const Run& run) { return fixed(run.total.chrf(), 2); }},
        {"length", true, [=](const Run& run) { return fixed(run.total.meanLength(), 1); }},
        {"diff", true, [=](const Run& run) { return fixed(run.total.meanLengthDifference(), 2); }},
        {"ratio", true, [=](const Run& run) { return fixed(run.total.lengthRatio(), 3); }},
        {"cut", true, [](const Run& run) { return run.options ? QString::number(run.cut) : QString(); }},
        {"omissions", true,
         [](const Run& run) { return run.omissions < 0 ? QString() : QString::number(run.omissions); }},
        {"against", false, withGain([&experiment](const Run& run) { return experiment.runs[run.baseline].name; })},
        {"BLEU gain [95%]", true, withGain([](const Run& run) { return gainText(run.gain->bleu); })},
        {"p", true, withGain([=](const Run& run) { return fixed(run.gain->pValue, 3); })},
    };
}

} // namespace

QString signedText(double value, int decimals) {
    QString digits = QString::number(std::abs(value), 'f', decimals);
    if (digits.toDouble() == 0)
        return digits;
    return (value < 0 ? "−" : "+") + digits;
}

QString gainText(const Interval& gain, int decimals) {
    return QString("%1 [%2, %3]")
        .arg(signedText(gain.value, decimals), signedText(gain.low, decimals), signedText(gain.high, decimals));
}

QString scopeText(const Experiment& experiment) {
    const Corpus& corpus = experiment.corpus;
    const QString file = QFileInfo(corpus.sourcePath.isEmpty() ? corpus.referencePath : corpus.sourcePath).fileName();
    QString text = QString("%1 of %2 lines of %3").arg(corpus.lines.size()).arg(corpus.linesInFile).arg(file);
    if (!experiment.model.isEmpty())
        text += QString(", translated by %1 with attention %2").arg(experiment.model, experiment.attention.toString());
    return text + QString(". BLEU and lengths count %1 tokens.").arg(nameOf(corpus.tokenizer));
}

QString costText(const Experiment& experiment) {
    const ExperimentCost& cost = experiment.cost;
    if (experiment.model.isEmpty())
        return {};
    if (cost.sentences == 0 || cost.singleRun <= 0)
        return "Every sentence was known from an earlier start.";
    const QLocale english(QLocale::English);
    const auto inRuns = [&](qint64 prefixes) {
        return english.toString(static_cast<double>(prefixes) / static_cast<double>(cost.singleRun), 'f', 1);
    };
    QString text = QString("Decoded %1 sentences in %2 s").arg(cost.sentences).arg(cost.seconds, 0, 'f', 1);
    if (const auto known = std::ssize(experiment.corpus.lines) - cost.sentences; known > 0)
        text += QString("; the other %1 needed no search").arg(known);
    if (experiment.runs.size() == 1)
        return text + '.';
    return text +
           QString(". The %1 settings took %2 prefixes, %3 times those of one run; apart they would take %4 times.")
               .arg(QString::number(experiment.runs.size()), english.toString(cost.computed), inRuns(cost.computed),
                    inRuns(cost.apart));
}

QString tableText(const Experiment& experiment) {
    std::vector<QStringList> rows;
    QList<int> numeric;
    for (const TextColumn& column : textColumns(experiment)) {
        QStringList cells{column.title};
        for (const Run& run : experiment.runs)
            if (experiment.features(run))
                cells << column.cell(run);
        if (cells.count(QString()) == cells.size() - 1)
            continue;
        rows.resize(cells.size());
        if (column.numeric)
            numeric << static_cast<int>(rows.front().size());
        for (qsizetype row = 0; row < cells.size(); ++row)
            rows[row] << cells[row];
    }
    return columnsText(rows, 0, numeric);
}

} // namespace beamscope
