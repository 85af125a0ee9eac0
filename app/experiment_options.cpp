#include "experiment_options.h"

#include "core/evaluation/result_files.h"
#include "core/evaluation/summary_text.h"
#include "terminal.h"
#include "ui/experiments/figure_view.h"
#include "ui/theme.h"

namespace beamscope {

void addExperimentOptions(CommandLine& line) {
    line.addValue("source", "FILE", "Sentences to translate, one to a line.");
    line.addValue("reference", "FILE", "Their reference translations, line by line.");
    line.addValue("every", "N", "Take the first line and every Nth after it.", "1");
    line.addValue("limit", "N", "Take at most this many lines; 0 is all.", "0");
    line.addValue("tokenize", "auto|13a|zh", "BLEU's tokenizer; auto takes zh for Chinese references.", "auto");
    line.addValue("output", "FOLDER", "Where to write the results and resume from. Default: in the data folder.");
    line.addValue("plots", "svg,pdf,png", "Also draw the tables and figures into that folder, in these formats.");
    line.addFlag("fresh", "Forget what earlier starts have decoded into that folder.");
    line.addFlag("json", "Print the results as JSON instead of a table.");
    line.addValue("batch", "N", "The most sentences to decode at once; 0 chooses.", "0");
    line.addModelOptions();
}

QStringList listIn(const CommandLine& line, const QString& name) {
    QStringList items = line.values(name).join(',').remove(' ').split(',', Qt::SkipEmptyParts);
    if (items.isEmpty())
        throw UsageError(QString("--%1 needs one value or more, with commas between them.").arg(name));
    return items;
}

std::vector<Scoring> scoringsIn(const CommandLine& line) {
    std::vector<Scoring> scorings;
    for (const QString& name : listIn(line, "scorings")) {
        if (name == "all")
            scorings.insert(scorings.end(), kScorings.begin(), kScorings.end());
        else
            scorings.push_back(scoringNamed(name.toStdString()));
    }
    return scorings;
}

QStringList plotFormatsIn(const CommandLine& line) {
    QStringList formats = line.has("plots") ? listIn(line, "plots") : QStringList();
    for (const QString& format : formats)
        if (format != "svg" && format != "pdf" && format != "png")
            throw UsageError(QString("--plots takes svg, pdf or png, not \"%1\".").arg(format));
    return formats;
}

Corpus corpusIn(const CommandLine& line) {
    constexpr int most = 100'000'000;
    const Sampling sampling{line.integer("every", 1, most), line.integer("limit", 0, most)};
    std::optional<BleuTokenizer> tokenizer;
    if (line.value("tokenize") != "auto")
        tokenizer = bleuTokenizerNamed(line.value("tokenize"));
    Corpus corpus = Corpus::read(line.value("source"), line.required("reference"), sampling);
    corpus.tokenizer = tokenizer.value_or(corpus.tokenizer);
    return corpus;
}

ExperimentSetup setupIn(const CommandLine& line) {
    plotFormatsIn(line);
    const QString source = line.required("source");
    ExperimentSetup setup{.modelOptions = line.modelOptions(),
                          .folder = line.has("output") ? line.required("output")
                                                       : defaultResultFolder(source, line.modelName()),
                          .fresh = line.has("fresh"),
                          .batch = line.integer("batch", 0, 4096)};
    requireInputsOutside(setup.folder, {source, line.required("reference")});
    setup.corpus = corpusIn(line);
    return setup;
}

void reportExperiment(const CommandLine& line, const Experiment& experiment, const QString& folder) {
    if (line.has("json"))
        printJson(toJson(experiment));
    else
        print(tableText(experiment));
    printNote((scopeText(experiment) + '\n' + costText(experiment)).trimmed());
    if (folder.isEmpty())
        return;
    saveExperiment(experiment, folder);
    if (line.has("plots")) {
        Theme::instance().setMode(Theme::Mode::Light);
        saveFigures(experiment, folder, plotFormatsIn(line));
    }
    printNote(QString("The results are in %1.").arg(folder));
}

} // namespace beamscope
