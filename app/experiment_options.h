#pragma once

#include "command_line.h"
#include "core/evaluation/runner.h"

namespace beamscope {

/// The flags that `evaluate` and `tune` share, the model's among them.
void addExperimentOptions(CommandLine& line);

/// The items of a flag such as `--beams 10,100`. Throws UsageError if there are none.
QStringList listIn(const CommandLine& line, const QString& name);
/// `--scorings`, where "all" is all nine.
std::vector<Scoring> scoringsIn(const CommandLine& line);
QStringList plotFormatsIn(const CommandLine& line);
Corpus corpusIn(const CommandLine& line);

/// Checks the flags and reads the files, so that mistakes show before a model is loaded. Leaves the attention unset.
ExperimentSetup setupIn(const CommandLine& line);

/// Saves the results if there is a folder, and prints them.
void reportExperiment(const CommandLine& line, const Experiment& experiment, const QString& folder);

} // namespace beamscope
