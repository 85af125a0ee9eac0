#pragma once

#include "core/model/model.h"
#include "core/model/model_settings.h"

namespace beamscope {

inline const QString kDefaultModel = QStringLiteral("google-t5/t5-small");
inline const QString kTeachingModel = QStringLiteral("teaching");

/// A model that is ready for use: found, loaded and calibrated.
struct Engine {
    QString name;     ///< as the user gave it: a hub name, a folder or "teaching"
    QString revision; ///< the hub's commit, or the model's fingerprint
    std::shared_ptr<const Model> model;
    ModelSettings settings;
    std::shared_ptr<const Engine> onward; ///< the second leg, from English on, or null

    /// Downloads the model if it is not in the cache, and calibrates it if that was never done.
    /// Throws Error, UsageError or Cancelled.
    static Engine open(const QString& name, const ModelOptions& options = {}, const Progress& progress = {});

    /// What open() takes to open this again.
    QString route() const { return onward ? name + " + " + onward->name : name; }
    const QString& from() const { return model->info().from; }
    /// Of the last leg.
    const QString& to() const { return onward ? onward->to() : model->info().to; }
};

} // namespace beamscope
