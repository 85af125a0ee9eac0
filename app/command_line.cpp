#include "command_line.h"

#include "core/text/language_code.h"
#include "core/wording/models.h"
#include "terminal.h"

#include <QCoreApplication>
#include <QRegularExpression>

#include <cmath>
#include <limits>

namespace beamscope {

namespace {

QStringList listedNames() {
    QStringList names;
    for (const ListedModel& model : listModels())
        names << model.name;
    return names;
}

QStringList listedLanguages() {
    QStringList codes;
    for (const ListedModel& model : listModels())
        codes << model.from << model.to;
    codes.removeDuplicates();
    return codes;
}

QStringList scoringNames() {
    QStringList names;
    for (const Scoring& scoring : kScorings)
        names << QString::fromUtf8(scoring.name.data(), std::ssize(scoring.name));
    return names;
}

} // namespace

bool asksToComplete(const QStringList& arguments) {
    return arguments.value(arguments.size() - 2) == "--complete";
}

CommandLine::CommandLine(QStringList arguments, const QString& description) : arguments_(std::move(arguments)) {
    parser_.setApplicationDescription(description);
    addOption({{"h", "help"}, "Show this help."});
}

void CommandLine::addOption(const QCommandLineOption& option) {
    parser_.addOption(option);
    flags_ << "--" + option.names().back();
    static const QRegularExpression word("^[a-z0-9]+$");
    if (!option.valueName().isEmpty())
        suggest(option.names().back(),
                [option] { return option.valueName().split(QRegularExpression("[|,]")).filter(word); });
}

void CommandLine::addFlag(const QString& name, const QString& help) {
    addOption({name, help});
}

void CommandLine::addValue(const QString& name, const QString& valueName, const QString& help, const QString& preset) {
    addOption({name, preset.isEmpty() ? help : QString("%1 Default: %2.").arg(help, preset), valueName, preset});
}

void CommandLine::addPositional(const QString& name, const QString& help) {
    parser_.addPositionalArgument(name, help, '[' + name + ']');
    positionals_ = name.endsWith("...") ? std::numeric_limits<int>::max() : positionals_ + 1;
}

void CommandLine::addModelOptions() {
    hasModelOptions_ = true;
    addValue("model", "NAME",
             "A hub name, a folder, mozilla:xx-yy or \"teaching\". Without it, the languages choose the model.");
    addValue("from", "auto|xx", "The source language. Where the text cannot tell, auto is English.", "auto");
    addValue("to", "xx", "The target language. Default: English, or German from English.");
    addFlag("no-reader", "Do without the second reader, and so without its download and its checks of meaning.");
    addValue("threads", "N", "Threads to compute on; 0 is one for each core.", "0");
    addValue("precision", "int8|fp32", "int8 is fast, fp32 exact.", "int8");
    addValue("attention", "auto|LAYER[:HEAD,...]", "The attention that counts as coverage.", "auto");
    suggest("model", listedNames);
    suggest("from", listedLanguages);
    suggest("to", listedLanguages);
}

void CommandLine::addSearchOptions() {
    const auto add = [this](const QString& name, const QString& valueName, const QString& help) {
        addValue(name, valueName, help);
        searchFlags_ << name;
    };
    add("scoring", "NAME",
        "base, ln, cp, cp-step, cs, cs-rerank, ln+cp, ln+cs or ln+cp+cs. "
        "This and the settings below default to the model's tuned values.");
    suggest("scoring", scoringNames);
    add("beam", "K", "Beam size, 1 to 1000.");
    for (const Weight& weight : kWeights)
        add(weight.flag, weight.symbol, weight.meaning);
    add("max-length", "N", "Most tokens in a translation; 0 is three times the source, plus ten.");
}

bool CommandLine::hasSearchFlags() const {
    return has("attention") || std::ranges::any_of(searchFlags_, [this](const QString& name) { return has(name); });
}

QStringList CommandLine::completions() const {
    const QString before = arguments_.value(arguments_.size() - 3);
    const QString& begun = arguments_.back();
    QStringList offered;
    if (before.startsWith("--") && values_.contains(before.mid(2)))
        offered = values_.at(before.mid(2))();
    else if (begun.startsWith('-'))
        offered = flags_;
    else if (arguments_.size() == 3 && values_.contains({}))
        offered = values_.at({})();
    offered.removeIf([&begun](const QString& word) { return !word.startsWith(begun); });
    return offered;
}

void CommandLine::parse() {
    if (asksToComplete(arguments_)) {
        for (const QString& word : completions())
            print(word + '\n');
        std::exit(0);
    }
    if (!parser_.parse(arguments_))
        throw UsageError(QString("%1 See \"%2 --help\".").arg(parser_.errorText(), arguments_.front()));
    if (has("help")) {
        QString help = parser_.helpText();
        print(help.replace("Usage: " + QCoreApplication::arguments().front(), "Usage: " + arguments_.front()));
        std::exit(0);
    }
    if (positionals().size() > positionals_)
        throw UsageError(QString("\"%1\" was not expected. See \"%2 --help\".")
                             .arg(positionals().at(positionals_), arguments_.front()));
    if (hasModelOptions_) {
        modelOptions();
        attention({});
    }
    if (!searchFlags_.isEmpty())
        searchOptions({});
}

QString CommandLine::required(const QString& name) const {
    if (value(name).isEmpty())
        throw UsageError(QString("--%1 is needed. See \"%2 --help\".").arg(name, arguments_.front()));
    return value(name);
}

int CommandLine::integer(const QString& name, int low, int high) const {
    bool valid = false;
    const int result = value(name).toInt(&valid);
    if (!valid || result < low || result > high)
        throw UsageError(QString("--%1 must be a whole number from %2 to %3, not \"%4\".")
                             .arg(name, QString::number(low), QString::number(high), value(name)));
    return result;
}

double CommandLine::number(const QString& name) const {
    bool valid = false;
    const double result = value(name).toDouble(&valid);
    if (!valid || !std::isfinite(result))
        throw UsageError(QString("--%1 must be a number such as 0.5, not \"%2\".").arg(name, value(name)));
    return result;
}

Precision CommandLine::precision() const {
    if (value("precision") != "int8" && value("precision") != "fp32")
        throw UsageError(QString("--precision must be int8 or fp32, not \"%1\".").arg(value("precision")));
    return value("precision") == "int8" ? Precision::Int8 : Precision::Fp32;
}

ModelOptions CommandLine::modelOptions() const {
    return {.precision = precision(),
            .threads = integer("threads", 0, 256),
            .from = value("from") == "auto" ? QString() : normalLanguageCode(value("from")),
            .to = normalLanguageCode(value("to")),
            .reader = readerNeeded_ && !has("no-reader")};
}

QString CommandLine::modelName() const {
    if (has("model"))
        return value("model");
    const ModelOptions options = withLanguages(modelOptions(), {});
    for (const Route& route : routesFor(options.from, options.to))
        if (route.legs.size() == 1)
            return route.name();
    throw UsageError(
        QString("No model is listed from \"%1\" to \"%2\". See \"beamscope models\", or name one with --model.")
            .arg(options.from, options.to));
}

Engine CommandLine::openNamed(const QString& sample) const {
    const ModelOptions given = modelOptions();
    ModelOptions options = given;
    if (options.from.isEmpty())
        options.from = sourceLanguageOf(sample, options.to);
    try {
        return Engine::open(value("model"), options, terminalProgress());
    } catch (const UsageError&) {
        if (options == given)
            throw;
    }
    // A model of many languages must be told which one it reads. Any other was named for its own.
    return Engine::open(value("model"), given, terminalProgress());
}

Engine CommandLine::openChosen(const QString& sample, Legs legs) const {
    const ChosenEngine chosen = chooseEngine(withLanguages(modelOptions(), sample), legs, terminalProgress());
    if (const QString reason = passedOverText(chosen.refused, chosen.failed); !reason.isEmpty())
        printNote(QString("%1, so %2 is used.").arg(reason, chosen.engine.route()));
    else if (chosen.better && ModelRecords().mention(chosen.better->name))
        printNote(QString("%1 translates better than %2. \"beamscope models download %3\" fetches it.")
                      .arg(offerText(*chosen.better), chosen.engine.route(), chosen.better->name));
    return chosen.engine;
}

Engine CommandLine::open(const QString& sample, Legs legs) const {
    Engine engine = has("model") ? openNamed(sample) : openChosen(sample, legs);
    if (engine.onward && legs == Legs::One)
        throw UsageError("Only \"beamscope translate\" without --raw can use two models in a row.");
    if (const Engine* failed = engine.failedLeg())
        printNote(examinationText(*failed));
    if (!engine.readerProblem.isEmpty())
        printNote("Meaning is not checked, for want of the second reader. " + engine.readerProblem);
    return engine;
}

AttentionChoice CommandLine::attention(const ModelSettings& settings) const {
    return value("attention") == "auto" ? settings.attention : AttentionChoice::parse(value("attention"));
}

SearchOptions CommandLine::searchOptions(const ModelSettings& settings) const {
    return withSearchFlags(has("scoring") ? settings.optionsFor(scoringNamed(value("scoring").toStdString()))
                                          : settings.defaults());
}

SearchOptions CommandLine::withSearchFlags(const SearchOptions& tuned) const {
    QJsonObject given;
    for (const Weight& weight : kWeights)
        if (has(weight.flag))
            given[weight.flag] = number(weight.flag);
    if (has("beam"))
        given["beam"] = integer("beam", 1, kMaxBeam);
    if (has("max-length"))
        given["max-length"] = integer("max-length", 0, kMaxOutputTokens);
    return searchOptionsFromJson(given, tuned);
}

} // namespace beamscope
