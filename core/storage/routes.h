#pragma once

#include "core/storage/catalogue.h"

namespace beamscope {

/// The language that two models meet in, where none translates a pair by itself.
inline const QString kPivotLanguage = QStringLiteral("en");
/// Stands between the names of a route's two models.
inline const QString kLegSeparator = QStringLiteral(" + ");

/// A way from one language to another: one model, or two that meet in English.
struct Route {
    QString from;
    QString to;
    std::vector<ListedModel> legs;

    /// What Engine::open takes.
    QString name() const;
    /// The models that must be downloaded first.
    std::vector<ListedModel> missing() const;
};

/// Every route for a pair that may be taken unasked, in the order in which to try them. Those on the computer come
/// first, one model before two, and better models before worse. Left out are the teaching model, models that the hub
/// has refused, and those that failed their examination.
std::vector<Route> routesFor(const QString& from, const QString& to);

/// A model that could be downloaded, and would translate this route's pair better.
std::optional<ListedModel> betterThan(const Route& route);

/// The languages that some listed model reads, or writes.
QStringList sourceLanguages();
QStringList targetLanguages();

/// What to translate into when only the source is known.
QString defaultTarget(const QString& from);

} // namespace beamscope
