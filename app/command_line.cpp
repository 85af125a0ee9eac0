#include "command_line.h"

#include "core/storage/catalogue.h"
#include "terminal.h"

#include <QCoreApplication>

#include <cmath>

namespace beamscope {

CommandLine::CommandLine(QStringList arguments, const QString& description) : arguments_(std::move(arguments)) {
    parser_.setApplicationDescription(description);
    parser_.addOption({{"h", "help"}, "Show this help."});
}

void CommandLine::addFlag(const QString& name, const QString& help) {
    parser_.addOption({name, help});
}

void CommandLine::addValue(const QString& name, const QString& valueName, const QString& help, const QString& preset) {
    parser_.addOption(
        {name, preset.isEmpty() ? help : QString("%1 Default: %2.").arg(help, preset), valueName, preset});
}

void CommandLine::addPositional(const QString& name, const QString& help) {
    parser_.addPositionalArgument(name, help, '[' + name + ']');
    ++positionals_;
}

void CommandLine::addModelOptions() {
    hasModelOptions_ = true;
    addValue("model", "NAME", "A hub name, a folder or \"teaching\".", kDefaultModel);
    addValue("from", "xx", "The source language. Without --model, the languages choose the model.");
    addValue("to", "xx", "The target language.");
    addValue("threads", "N", "Threads to compute on; 0 is one for each core.", "0");
    addValue("precision", "int8|fp32", "int8 is fast, fp32 exact.", "int8");
    addValue("attention", "auto|LAYER[:HEAD,...]", "The attention that counts as coverage.", "auto");
}

void CommandLine::addSearchOptions() {
    hasSearchOptions_ = true;
    addValue("scoring", "NAME",
             "base, ln, cp, cp-step, cs, cs-rerank, ln+cp, ln+cs or ln+cp+cs. "
             "This and the settings below default to the model's tuned values.");
    addValue("beam", "K", "Beam size, 1 to 1000.");
    addValue("alpha", "A", "Weight of the coverage score, 0 to 1.");
    addValue("beta", "B", "Floor under each coverage, 0 to 1.");
    addValue("ln-weight", "W", "Exponent of length normalisation, 0 to 5.");
    addValue("ln-offset", "D", "Offset of length normalisation, 0 to 100.");
    addValue("cp-weight", "G", "Weight of the coverage penalty, 0 to 10.");
    addValue("max-length", "N", "Most tokens in a translation; 0 is three times the source, plus ten.");
}

void CommandLine::parse() {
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
    if (hasSearchOptions_)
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
    return {.precision = precision(), .threads = integer("threads", 0, 256), .from = value("from"), .to = value("to")};
}

QString CommandLine::modelName() const {
    if (has("model") || !(has("from") || has("to")))
        return value("model");
    if (const std::optional<QString> name = modelFor(value("from"), value("to")))
        return *name;
    throw UsageError(
        QString("No model is listed from \"%1\" to %2. See \"beamscope models\", or name one with --model.")
            .arg(has("from") ? value("from") : "en", has("to") ? '"' + value("to") + '"' : "any language"));
}

Engine CommandLine::openEngine(const QString& /*sample*/) const {
    return Engine::open(modelName(), modelOptions(), terminalProgress());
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
    for (const char* name : {"alpha", "beta", "ln-weight", "ln-offset", "cp-weight"})
        if (has(name))
            given[name] = number(name);
    if (has("beam"))
        given["beam"] = integer("beam", 1, kMaxBeam);
    if (has("max-length"))
        given["max-length"] = integer("max-length", 0, kMaxOutputTokens);
    return searchOptionsFromJson(given, tuned);
}

} // namespace beamscope
