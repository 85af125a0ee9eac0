#pragma once

#include "core/analysis/checks.h"
#include "core/model/model.h"
#include "core/model/model_settings.h"
#include "core/storage/model_records.h"

namespace beamscope {

inline const QString kTeachingModel = QStringLiteral("teaching");

/// A model that is ready for use: found, loaded, calibrated and examined. Where a translation goes through English,
/// this is the first leg, and holds the second.
struct Engine {
    QString name;     ///< as the user gave it: a hub name, "mozilla:en-de", a folder or "teaching"
    QString revision; ///< the hub's commit, or the model's fingerprint
    std::shared_ptr<const Model> model;
    ModelSettings settings;
    std::shared_ptr<const Reader> reader; ///< null if it is not wanted or cannot be had
    QString readerProblem;                ///< why it could not be had, if that is news
    std::optional<Examination> examination;
    std::shared_ptr<const Engine> onward; ///< from English on, or null

    /// `route` is a model's name, or two joined by " + ". Downloads what is not on the computer, and calibrates and
    /// examines what never was. Throws Error, UsageError or Cancelled.
    static Engine open(const QString& route, const ModelOptions& options = {}, const Progress& progress = {});
    /// Only the downloads of open(). Returns false if the second reader's failed, which is no error.
    static bool fetch(const QString& route, const ModelOptions& options, const Progress& progress);
    /// Whether open() would download the second reader.
    static bool lacksReader(const QString& route, const ModelOptions& options);
    /// Whether the route's models need no download.
    static bool isAtHand(const QString& route);

    /// What open() takes to open this again.
    QString route() const;
    const QString& from() const { return model->info().from; }
    /// Of the last leg.
    const QString& to() const { return onward ? onward->to() : model->info().to; }
    /// For this leg alone.
    Checker checker() const { return {model.get(), reader.get(), {from(), model->info().to}, settings.attention}; }

    /// The leg that failed its examination, or null.
    const Engine* failedLeg() const;
    /// Examines this leg whatever is on record, and records the result. Throws Cancelled.
    void examineAgain(const Progress& progress);
};

} // namespace beamscope
