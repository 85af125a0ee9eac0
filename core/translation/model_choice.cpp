#include "core/translation/model_choice.h"

#include "core/storage/model_source.h"
#include "core/text/language_code.h"
#include "core/text/language_detection.h"

#include <algorithm>

namespace beamscope {
namespace {

[[noreturn]] void failForWantOfAModel(const ModelOptions& options, bool throughEnglish) {
    const QString pair = QString("from %1 to %2").arg(englishNameOf(options.from), englishNameOf(options.to));
    if (throughEnglish)
        throw UsageError(QString("No one model at hand translates %1, and only \"beamscope translate\" without --raw "
                                 "can go through English. Name a model with --model.")
                             .arg(pair));
    const ModelRecords records;
    QStringList reasons;
    for (const ListedModel& model : listModels()) {
        if (!model.translates(options.from, options.to) || model.state == ListedModel::State::BuiltIn)
            continue;
        if (records.examination(model.name, options.from, options.to))
            reasons << model.name + " failed its examination";
        else if (records.refused(model.name))
            reasons << "the hub refused " + model.name;
    }
    if (reasons.isEmpty())
        throw UsageError(
            QString("No model is listed %1. See \"beamscope models\", or name one with --model.").arg(pair));
    throw Error(QString("No model %1 can be had: %2. \"beamscope models download NAME\" asks again, and \"beamscope "
                        "models\" lists others.")
                    .arg(pair, reasons.join("; ")));
}

} // namespace

QString sourceLanguageOf(const QString& sample, const QString& to) {
    // Unless English is the target, it is the likeliest source, and another language must be clearly there.
    const std::optional<QString> found =
        to == kPivotLanguage ? detectLanguage(sample) : otherLanguage(sample, kPivotLanguage);
    return found && found != to ? *found : QString();
}

ModelOptions withLanguages(ModelOptions options, const QString& sample) {
    if (options.from.isEmpty())
        options.from = sourceLanguageOf(sample, options.to);
    if (options.from.isEmpty() && options.to == kPivotLanguage)
        throw UsageError("Name the source language with --from: there is too little text to tell it, or the text is "
                         "English already.");
    if (options.from.isEmpty())
        options.from = kPivotLanguage;
    if (options.to.isEmpty())
        options.to = defaultTarget(options.from);
    return options;
}

ChosenEngine chooseEngine(const ModelOptions& options, Legs legs, const Progress& progress) {
    ChosenEngine chosen;
    // The records keep failures out of the next list. Where they cannot be written, `tried` does.
    for (QStringList tried;;) {
        const std::vector<Route> routes = routesFor(options.from, options.to);
        const auto isAllowed = [legs](const Route& route) { return legs == Legs::OneOrTwo || route.legs.size() == 1; };
        const auto route =
            std::ranges::find_if(routes, [&](const Route& r) { return isAllowed(r) && !tried.contains(r.name()); });
        if (route == routes.end())
            failForWantOfAModel(options, !std::ranges::all_of(routes, isAllowed));
        tried << route->name();

        const auto arrives = [&](const ListedModel& model) {
            try {
                fetchModel(model.name, progress);
                return true;
            } catch (const HubRefusal&) {
                chosen.refused << model.name;
                return false;
            }
        };
        if (!std::ranges::all_of(route->missing(), arrives))
            continue;
        chosen.engine = Engine::open(route->name(), options, progress);
        if (const Engine* failed = chosen.engine.failedLeg()) {
            chosen.failed << failed->name;
            continue;
        }
        chosen.better = betterThan(*route);
        return chosen;
    }
}

} // namespace beamscope
