#include "core/translation/engine.h"

#include "core/analysis/calibration.h"
#include "core/storage/model_source.h"
#include "core/storage/routes.h"
#include "core/translation/examination.h"
#include "core/translation/second_reader.h"

#include <QFileInfo>

#include <algorithm>

namespace beamscope {
namespace {

QStringList legsOf(const QString& route) {
    const QStringList legs = route.split(kLegSeparator);
    return legs.size() == 2 && !QFileInfo(route).isDir() ? legs : QStringList{route};
}

std::optional<ModelFolder> localFolder(const QString& name) {
    if (name == kTeachingModel)
        return ModelFolder{":/teaching"};
    return QFileInfo(name).isDir() ? ModelFolder{name} : storedModel(name);
}

ModelFolder folderFor(const QString& name, const Progress& progress) {
    const std::optional<ModelFolder> local = localFolder(name);
    return local ? *local : fetchModel(name, progress);
}

/// The built-in model must work with no network, so it takes the reader only if that is there.
bool mayUseReader(const QString& route, const ModelOptions& options) {
    return options.reader &&
           (readerIsDownloaded() || (route != kTeachingModel && !ModelRecords().refused(kReaderName)));
}

ModelSettings profileFor(const ModelFolder& folder, const Model& model, const ModelOptions& options,
                         const Progress& progress) {
    if (std::optional<ModelSettings> known = ModelSettings::find(model.info()))
        return *std::move(known);
    // Always in int8: it is several times quicker, and the result is kept for both precisions.
    ModelOptions quick = options;
    quick.precision = Precision::Int8;
    ModelSettings settings =
        calibrate(quick == options ? model : *Model::load(folder.path, quick, progress), {}, progress);
    try {
        settings.save(model.info());
    } catch (const Error& error) { // it will be done again next time, which is no reason not to translate
        qWarning("%s", error.what());
    }
    return settings;
}

Engine openLeg(const QString& name, const ModelOptions& options, const Progress& progress) {
    const ModelFolder folder = folderFor(name, progress);
    Engine leg{.name = name, .model = Model::load(folder.path, options, progress)};
    leg.revision = folder.revision.isEmpty() ? leg.model->info().fingerprint : folder.revision;
    leg.revision += leg.model->info().promptMark();
    leg.settings = profileFor(folder, *leg.model, options, progress);
    try {
        if (mayUseReader(name, options))
            leg.reader = openReader(options, progress);
    } catch (const Error& error) { // the other checks still run
        leg.readerProblem = error.what();
    }
    leg.examination = ModelRecords().examination(name, leg.from(), leg.to(), leg.revision);
    if (!leg.examination && !cataloguedModel(name).value_or(ListedModel()).proven)
        leg.examineAgain(progress);
    return leg;
}

} // namespace

Engine Engine::open(const QString& route, const ModelOptions& options, const Progress& progress) {
    const QStringList legs = legsOf(route);
    if (legs.size() == 1)
        return openLeg(route, options, progress);
    ModelOptions first = options;
    ModelOptions second = options;
    first.to = second.from = kPivotLanguage;
    Engine engine = openLeg(legs[0], first, progress);
    second.reader = engine.reader != nullptr;
    engine.onward = std::make_shared<const Engine>(openLeg(legs[1], second, progress));
    return engine;
}

bool Engine::fetch(const QString& route, const ModelOptions& options, const Progress& progress) {
    for (const QString& name : legsOf(route))
        folderFor(name, progress);
    try {
        if (lacksReader(route, options))
            fetchReader(progress);
        return true;
    } catch (const Error&) {
        return false;
    }
}

bool Engine::lacksReader(const QString& route, const ModelOptions& options) {
    return mayUseReader(route, options) && !readerIsDownloaded();
}

bool Engine::isAtHand(const QString& route) {
    try {
        return std::ranges::all_of(legsOf(route), [](const QString& name) { return localFolder(name).has_value(); });
    } catch (const Error&) { // open() will say what is wrong with the name
        return false;
    }
}

QString Engine::route() const {
    return onward ? name + kLegSeparator + onward->name : name;
}

const Engine* Engine::failedLeg() const {
    if (examination && !examination->passed())
        return this;
    return onward ? onward->failedLeg() : nullptr;
}

void Engine::examineAgain(const Progress& progress) {
    examination = examine(*this, progress);
    if (examination)
        ModelRecords().setExamination(name, from(), model->info().to, revision, *examination);
}

} // namespace beamscope
