#pragma once

#include "core/evaluation/experiment.h"

#include <QJsonObject>
#include <QVariantList>

namespace beamscope {

/// "evaluation" or "tuning", which begins the names of its files.
QString nameOf(Experiment::Kind kind);

/// Where results go, among the user's data, when no folder is named.
QString resultsRoot();
/// A folder there for experiments on this file with this model, so that they resume by themselves.
QString defaultResultFolder(const QString& path, const QString& model);

/// Throws UsageError if saving results in this folder would replace one of these files.
void requireInputsOutside(const QString& folder, const QStringList& inputs);

/// The figures of every run, as in KIND.json.
QJsonObject toJson(const Experiment& experiment);
/// A header and the same figures, one row to a run, as in KIND.csv.
std::vector<QVariantList> tableOf(const Experiment& experiment);

/// Writes KIND.json, KIND.csv and KIND-sentences.json, and for an evaluation the folder `translations`. Throws Error.
void saveExperiment(const Experiment& experiment, const QString& folder);

/// Those that a folder holds: its evaluation, then its tuning. Figures are computed afresh from the sentences.
/// Throws Error if there is neither or one is damaged, or Cancelled.
std::vector<Experiment> loadExperiments(const QString& folder, const Progress& progress = {});

} // namespace beamscope
