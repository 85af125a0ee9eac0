#pragma once

#include "core/translation/model_choice.h"

#include <QCommandLineParser>

#include <map>

namespace beamscope {

/// Whether the arguments end in `--complete WORD`, with which a shell asks how that word may go on.
bool asksToComplete(const QStringList& arguments);

/// One subcommand's arguments, with the flags that several of them share. Wrong ones throw UsageError.
class CommandLine {
public:
    /// `arguments` begins with the program and subcommand as one word, such as "beamscope translate".
    CommandLine(QStringList arguments, const QString& description);

    void addOption(const QCommandLineOption& option);
    void addFlag(const QString& name, const QString& help);
    void addValue(const QString& name, const QString& valueName, const QString& help, const QString& preset = {});
    /// A name that ends in "..." takes any number of arguments.
    void addPositional(const QString& name, const QString& help);
    /// What a shell offers as an option's value, or with no name as the first argument. Choices that the value's name
    /// spells out, as in "int8|fp32", need no call.
    void suggest(const QString& name, std::function<QStringList()> values) { values_[name] = std::move(values); }
    /// --model, --from, --to, --threads, --precision and --attention.
    void addModelOptions();
    /// --scoring, --beam, --alpha, --beta, --ln-weight, --ln-offset, --cp-weight and --max-length.
    void addSearchOptions();

    /// Prints the help or completions and exits, if they were asked for. The shared flags are checked here, before any
    /// slow work.
    void parse();

    bool has(const QString& name) const { return parser_.isSet(name); }
    QString value(const QString& name) const { return parser_.value(name); }
    QStringList values(const QString& name) const { return parser_.values(name); }
    QString required(const QString& name) const;
    int integer(const QString& name, int low, int high) const;
    double number(const QString& name) const;
    QStringList positionals() const { return parser_.positionalArguments(); }

    Precision precision() const;
    ModelOptions modelOptions() const;
    /// --model, else the model that would be tried first for --from and --to.
    QString modelName() const;
    /// --model, else the best model for the languages. `sample` is the start of the source, for --from auto.
    Engine openEngine(const QString& sample = {}) const { return open(sample, Legs::One); }
    /// Likewise, but it may go through English.
    Engine openRoute(const QString& sample) const { return open(sample, Legs::OneOrTwo); }
    /// For work that checks no translation, and so need not download or load the second reader.
    void needReader(bool needed) { readerNeeded_ = needed; }
    /// Whether --attention or any flag of the search was given.
    bool hasSearchFlags() const;
    AttentionChoice attention(const ModelSettings& settings) const;
    /// The model's tuned values for the chosen scoring, under whatever the user set.
    SearchOptions searchOptions(const ModelSettings& settings) const;
    /// `tuned` under whatever the user set, --scoring aside.
    SearchOptions withSearchFlags(const SearchOptions& tuned) const;

private:
    QStringList completions() const;
    Engine open(const QString& sample, Legs legs) const;
    Engine openNamed(const QString& sample) const;
    Engine openChosen(const QString& sample, Legs legs) const;

    QCommandLineParser parser_;
    QStringList arguments_;
    QStringList flags_;                                      ///< with their dashes
    std::map<QString, std::function<QStringList()>> values_; ///< for each option that takes one
    int positionals_ = 0;
    bool hasModelOptions_ = false;
    bool readerNeeded_ = true;
    QStringList searchFlags_;
};

} // namespace beamscope
