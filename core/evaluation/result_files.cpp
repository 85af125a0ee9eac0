#include "core/evaluation/result_files.h"

#include "core/common/files.h"
#include "core/evaluation/bootstrap.h"
#include "core/evaluation/journal.h"
#include "core/evaluation/run_spec.h"
#include "core/model/model_settings.h"
#include "core/text/checked_json.h"
#include "core/text/csv.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>

#include <algorithm>
#include <cmath>

namespace beamscope {
namespace {

constexpr int kResultFormat = 1;
constexpr qint64 kMaxResultBytes = qint64{256} << 20;

QString asFileName(QString name) {
    static const QRegularExpression unsafe(R"([^\w@+=,.-])", QRegularExpression::UseUnicodePropertiesOption);
    return name.replace(unsafe, "_");
}

/// Every run has the same fields in the same order; those that it lacks are null.
std::vector<std::pair<QString, QVariant>> fieldsOf(const Run& run, const Experiment& experiment) {
    std::vector<std::pair<QString, QVariant>> fields;
    const auto add = [&fields](const QString& name, const QVariant& value, bool has = true) {
        fields.emplace_back(name, has ? value : QVariant());
    };
    const auto addFigure = [&add](const QString& name, double value, bool has = true) {
        add(name, std::round(value * 1e4) / 1e4, has);
    };
    const auto addInterval = [&addFigure](const QString& name, const Interval& interval, bool has) {
        addFigure(name, interval.value, has);
        addFigure(name + "_low", interval.low, has);
        addFigure(name + "_high", interval.high, has);
    };
    const bool searched = run.options.has_value();
    const bool compared = run.gain.has_value();
    const SearchOptions options = run.options.value_or(SearchOptions());
    const Gain gain = run.gain.value_or(Gain());

    add("name", run.name);
    add("scoring", nameOf(options.scoring), searched);
    add("beam", options.beam, searched);
    for (const Weight& weight : kWeights)
        add(weight.flag, options.*weight.value, searched && options.scoring.final.*weight.term);
    add("max-length", options.maxLength, options.maxLength > 0);
    addFigure("bleu", run.total.bleu());
    addFigure("bleu_low", run.bleuInterval.value_or(Interval()).low, run.bleuInterval.has_value());
    addFigure("bleu_high", run.bleuInterval.value_or(Interval()).high, run.bleuInterval.has_value());
    addFigure("chrf", run.total.chrf());
    addFigure("length", run.total.meanLength());
    addFigure("reference_length", run.total.meanReferenceLength());
    addFigure("length_difference", run.total.meanLengthDifference());
    addFigure("length_ratio", run.total.lengthRatio());
    add("cut", run.cut, searched);
    add("omissions", run.omissions, run.omissions >= 0);
    add("baseline", experiment.runs[std::max(0, run.baseline)].name, run.baseline >= 0);
    addInterval("bleu_gain", gain.bleu, compared);
    addFigure("p", gain.pValue, compared);
    addInterval("chrf_gain", gain.chrf, compared);
    addInterval("omissions_change", gain.omissions, compared && run.omissions >= 0);
    add("changed", gain.changed, compared);
    if (experiment.kind == Experiment::Kind::Tuning) {
        add("over_budget", run.overBudget);
        add("chosen", run.chosen);
    }
    return fields;
}

/// Each line lists its distinct outputs, and for each run the index of its own among them.
QJsonArray sentencesJson(const Experiment& experiment) {
    QJsonArray sentences;
    for (std::size_t line = 0; line < experiment.corpus.lines.size(); ++line) {
        QHash<const Output*, int> indices;
        QJsonArray outputs;
        QStringList ofRun;
        for (const Run& run : experiment.runs) {
            const Output* output = run.outputs[line].get();
            if (!indices.contains(output)) {
                indices.insert(output, static_cast<int>(outputs.size()));
                outputs << toJson(*output);
            }
            ofRun << QString::number(indices[output]);
        }
        const Corpus::Line& text = experiment.corpus.lines[line];
        sentences << QJsonObject{{"line", text.number},
                                 {"source", text.source},
                                 {"reference", text.reference},
                                 {"outputs", outputs},
                                 {"runs", ofRun.join(' ')}};
    }
    return sentences;
}

void saveTranslations(const Experiment& experiment, const QString& folder) {
    QDir translations(folder + "/translations");
    // Those of an earlier evaluation may be of other lines than the reference.txt that is written now.
    if (QFileInfo::exists(folder + "/evaluation.json"))
        for (const QString& stale : translations.entryList({"*@*.txt"}, QDir::Files))
            translations.remove(stale);
    const auto save = [&](const QString& name, const std::function<QString(std::size_t)>& textOf) {
        QString text;
        for (std::size_t line = 0; line < experiment.corpus.lines.size(); ++line)
            text += textOf(line).replace('\n', ' ') + '\n';
        writeFile(translations.filePath(asFileName(name) + ".txt"), text.toUtf8());
    };
    save("source", [&](std::size_t line) { return experiment.corpus.lines[line].source; });
    save("reference", [&](std::size_t line) { return experiment.corpus.lines[line].reference; });
    for (const Run& run : experiment.runs)
        save(run.name, [&run](std::size_t line) { return run.outputs[line]->text; });
}

void readRuns(Experiment& experiment, const std::vector<CheckedJson>& runs) {
    QHash<QString, int> indices;
    for (int index = 0; index < runs.size(); ++index)
        indices.insert(runs[index]["name"].text(), index);
    for (const CheckedJson& checked : runs) {
        const QJsonValue& entry = checked.value();
        Run run{.name = entry["name"].toString(), .chosen = entry["chosen"].toBool()};
        if (entry["baseline"].isString())
            run.baseline = indices.value(entry["baseline"].toString(), -1);
        if (!experiment.model.isEmpty() || experiment.kind == Experiment::Kind::Tuning)
            run.options = searchOptionsFromJson(entry.toObject());
        experiment.runs.push_back(std::move(run));
    }
}

void readSentences(Experiment& experiment, const std::vector<CheckedJson>& sentences, const Progress& progress) {
    for (const CheckedJson& sentence : sentences) {
        experiment.corpus.lines.push_back(
            {sentence["line"].value().toInt(), sentence["source"].text(), sentence["reference"].text()});
        if (sentence["runs"].text().count(' ') + 1 != std::ssize(experiment.runs))
            sentence["runs"].refuse("one output for each run");
    }
    for (qsizetype line = 0; line < std::ssize(sentences); ++line) {
        progress.report("Scoring", line, std::ssize(sentences));
        std::vector<Decoded> outputs;
        for (const CheckedJson& output : sentences[line]["outputs"].items())
            outputs.push_back(decodedFromJson(output.object()));
        std::vector<const Decoded*> ofRun;
        for (const QString& index : sentences[line]["runs"].text().split(' ')) {
            if (index.toUInt() >= outputs.size())
                sentences[line]["runs"].refuse("indices of its outputs");
            ofRun.push_back(&outputs[index.toUInt()]);
        }
        experiment.addLine(line, ofRun);
    }
}

Experiment loadExperiment(const QString& stem, Experiment::Kind kind, const Progress& progress) {
    const QJsonObject object = readJson(stem + ".json");
    const QJsonObject sentences = readJson(stem + "-sentences.json", kMaxResultBytes);
    try {
        if (object["format"].toInt() != kResultFormat)
            throw Error("Its format is not one that this version knows.");
        const QJsonValue cost = object["cost"];
        Experiment experiment{
            .kind = kind,
            .model = object["model"].toString(),
            .revision = object["revision"].toString(),
            .modelOptions = {.precision = object["precision"] == "fp32" ? Precision::Fp32 : Precision::Int8,
                             .from = object["from"].toString(),
                             .to = object["to"].toString()},
            .attention = AttentionChoice::parse(object["attention"].toString("0")),
            .corpus = {.sourcePath = object["source"].toString(),
                       .referencePath = object["reference"].toString(),
                       .linesInFile = object["lines_in_file"].toInt(),
                       .tokenizer = bleuTokenizerNamed(object["tokenizer"].toString())},
            .cost = {cost["sentences"].toInt(), cost["prefixes"].toInteger(), cost["prefixes_single_run"].toInteger(),
                     cost["prefixes_apart"].toInteger(), cost["seconds"].toDouble()}};
        readRuns(experiment, CheckedJson(object)["runs"].items(1));
        readSentences(experiment, CheckedJson(sentences)["sentences"].items(1), progress);
        summarise(experiment, progress);
        return experiment;
    } catch (const Cancelled&) {
        throw;
    } catch (const std::exception& fault) {
        throw Error(QString("Cannot open the results in %1.json. %2").arg(stem, fault.what()));
    }
}

} // namespace

QString nameOf(Experiment::Kind kind) {
    return kind == Experiment::Kind::Tuning ? "tuning" : "evaluation";
}

QString resultsRoot() {
    return dataFolder() + "/experiments";
}

QString defaultResultFolder(const QString& path, const QString& model) {
    const QString name = QFileInfo(path).fileName().left(30) + '-' + QDir(model).dirName().left(30);
    return resultsRoot() + '/' + asFileName(name);
}

void requireInputsOutside(const QString& folder, const QStringList& inputs) {
    const QString translations = QFileInfo(folder + "/translations").canonicalFilePath();
    for (const QString& input : inputs)
        if (!translations.isEmpty() && QFileInfo(input).canonicalPath() == translations)
            throw UsageError(QString("The results would replace %1. Choose another output folder.").arg(input));
}

QJsonObject toJson(const Experiment& experiment) {
    QJsonArray runs;
    for (const Run& run : experiment.runs) {
        QJsonObject object;
        for (const auto& [name, value] : fieldsOf(run, experiment))
            if (value.isValid())
                object[name] = QJsonValue::fromVariant(value);
        runs << object;
    }
    const Corpus& corpus = experiment.corpus;
    QJsonObject object{{"format", kResultFormat},
                       {"source", corpus.sourcePath},
                       {"reference", corpus.referencePath},
                       {"lines_in_file", corpus.linesInFile},
                       {"sentences", static_cast<int>(corpus.lines.size())},
                       {"tokenizer", nameOf(corpus.tokenizer)},
                       {"runs", runs}};
    if (experiment.model.isEmpty())
        return object;
    const ExperimentCost& cost = experiment.cost;
    object["model"] = experiment.model;
    object["revision"] = experiment.revision;
    object["precision"] = experiment.modelOptions.precision == Precision::Fp32 ? "fp32" : "int8";
    object["from"] = experiment.modelOptions.from;
    object["to"] = experiment.modelOptions.to;
    object["attention"] = experiment.attention.toString();
    object["cost"] = QJsonObject{{"sentences", cost.sentences},
                                 {"prefixes", cost.computed},
                                 {"prefixes_single_run", cost.singleRun},
                                 {"prefixes_apart", cost.apart},
                                 {"seconds", cost.seconds}};
    return object;
}

std::vector<QVariantList> tableOf(const Experiment& experiment) {
    std::vector<QVariantList> rows(1);
    for (const auto& field : fieldsOf(experiment.runs.front(), experiment))
        rows.front() << field.first;
    for (const Run& run : experiment.runs) {
        rows.emplace_back();
        for (const auto& field : fieldsOf(run, experiment))
            rows.back() << field.second;
    }
    return rows;
}

void saveExperiment(const Experiment& experiment, const QString& folder) {
    const QString stem = folder + '/' + nameOf(experiment.kind);
    if (experiment.kind == Experiment::Kind::Evaluation && !experiment.model.isEmpty())
        saveTranslations(experiment, folder);
    const QJsonObject sentences{{"sentences", sentencesJson(experiment)}};
    writeFile(stem + "-sentences.json", QJsonDocument(sentences).toJson(QJsonDocument::Compact));
    writeJson(stem + ".json", toJson(experiment));
    writeCsv(stem + ".csv", tableOf(experiment));
}

std::vector<Experiment> loadExperiments(const QString& folder, const Progress& progress) {
    std::vector<Experiment> experiments;
    for (const auto kind : {Experiment::Kind::Evaluation, Experiment::Kind::Tuning})
        if (const QString stem = folder + '/' + nameOf(kind); QFileInfo::exists(stem + ".json"))
            experiments.push_back(loadExperiment(stem, kind, progress));
    if (experiments.empty())
        throw Error(QString("%1 holds no results: there is no evaluation.json or tuning.json in it.").arg(folder));
    return experiments;
}

} // namespace beamscope
