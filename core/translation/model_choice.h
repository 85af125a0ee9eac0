#pragma once

#include "core/storage/routes.h"
#include "core/translation/engine.h"

namespace beamscope {

/// The language of a text that is to go into `to`. Empty if the text does not tell, or tells nothing but that it is in
/// English or in `to` already.
QString sourceLanguageOf(const QString& sample, const QString& to);

/// Fills in the languages that `options` leaves open: the source from `sample` or else English, and the target from
/// the source. Throws UsageError if English is wanted and the sample does not tell from what.
ModelOptions withLanguages(ModelOptions options, const QString& sample);

struct ChosenEngine {
    Engine engine;
    QStringList refused;               ///< better models that the hub has just refused
    QStringList failed;                ///< better models that have just failed their examination
    std::optional<ListedModel> better; ///< one that could be downloaded
};

enum class Legs { One, OneOrTwo };

/// Opens the best route for the languages of `options`, downloading what it needs, and goes on to the next if the hub
/// refuses or a model fails its examination. Throws Error, UsageError or Cancelled.
ChosenEngine chooseEngine(const ModelOptions& options, Legs legs, const Progress& progress = {});

} // namespace beamscope
