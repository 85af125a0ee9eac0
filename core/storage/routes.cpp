#include "core/storage/routes.h"

#include "core/storage/model_records.h"

#include <algorithm>

namespace beamscope {
namespace {

/// A model of more languages than this is worse at each, and larger, than two models of one pair.
constexpr int kManyLanguages = 3;

std::vector<ListedModel> candidatesFor(std::vector<ListedModel> models, const ModelRecords& records,
                                       const QString& from, const QString& to) {
    std::erase_if(models, [&](const ListedModel& model) {
        if (!model.translates(from, to) || model.state == ListedModel::State::BuiltIn ||
            model.state == ListedModel::State::Missing)
            return true;
        const std::optional<Examination> examination = records.examination(model.name, from, to);
        return (examination && !examination->passed()) ||
               (!model.atHand() && (model.onRequest || records.refused(model.name)));
    });
    return models;
}

/// The best on the computer, or else the best.
std::optional<ListedModel> legFor(const std::vector<ListedModel>& candidates) {
    const auto ready = std::ranges::find_if(candidates, &ListedModel::atHand);
    return candidates.empty() ? std::nullopt : std::optional(ready != candidates.end() ? *ready : candidates.front());
}

bool needsLargeDownload(const Route& route) {
    return std::ranges::any_of(route.missing(),
                               [](const ListedModel& model) { return model.from.size() > kManyLanguages; });
}

QStringList listedLanguages(QStringList ListedModel::*side) {
    QStringList languages;
    for (const ListedModel& model : listModels())
        languages += model.*side;
    languages.removeDuplicates();
    return languages;
}

} // namespace

QString Route::name() const {
    QStringList names;
    for (const ListedModel& model : legs)
        names << model.name;
    return names.join(kLegSeparator);
}

std::vector<ListedModel> Route::missing() const {
    std::vector<ListedModel> models;
    for (const ListedModel& model : legs)
        if (!model.atHand() && (models.empty() || models.back().name != model.name))
            models.push_back(model);
    return models;
}

std::vector<Route> routesFor(const QString& from, const QString& to) {
    const std::vector<ListedModel> models = listModels();
    const ModelRecords records;
    std::vector<Route> routes;
    for (const ListedModel& model : candidatesFor(models, records, from, to))
        routes.push_back({from, to, {model}});
    const std::optional<ListedModel> first = legFor(candidatesFor(models, records, from, kPivotLanguage));
    const std::optional<ListedModel> second = legFor(candidatesFor(models, records, kPivotLanguage, to));
    if (first && second && from != to)
        routes.push_back({from, to, {*first, *second}});
    std::ranges::stable_sort(
        routes, {}, [](const Route& route) { return std::pair(!route.missing().empty(), needsLargeDownload(route)); });
    return routes;
}

std::optional<ListedModel> betterThan(const Route& route) {
    const std::vector<ListedModel> candidates = candidatesFor(listModels(), {}, route.from, route.to);
    if (candidates.empty() || candidates.front().atHand())
        return std::nullopt;
    const ListedModel& best = candidates.front();
    // A model that the user added is theirs to judge.
    const bool better = route.legs.size() == 1 ? !route.legs[0].added : best.from.size() <= kManyLanguages;
    return better && best.name != route.name() ? std::optional(best) : std::nullopt;
}

QStringList sourceLanguages() {
    return listedLanguages(&ListedModel::from);
}

QStringList targetLanguages() {
    return listedLanguages(&ListedModel::to);
}

QString defaultTarget(const QString& from) {
    return from == kPivotLanguage ? "de" : kPivotLanguage;
}

} // namespace beamscope
