#include "core/model/model_settings.h"

#include "core/common/error.h"
#include "core/common/files.h"
#include "core/model/architecture.h"

#include <QFile>
#include <QJsonArray>
#include <QRegularExpression>

#include <cmath>

namespace beamscope {
namespace {

constexpr int kSettingsVersion = 1;

QString settingsPath(const QString& root, const ModelInfo& model, bool forPair) {
    static const QRegularExpression unsafe("[^A-Za-z0-9-]");
    QString name = model.fingerprint;
    if (forPair && !(model.from + model.to).isEmpty())
        name += '.' + model.from.left(40).replace(unsafe, "-") + '_' + model.to.left(40).replace(unsafe, "-");
    return QString("%1/settings/%2.json").arg(root, name);
}

QJsonArray qualityJson(const std::vector<double>& values) {
    QJsonArray array;
    for (const double value : values)
        array << std::round(value * 1000) / 1000;
    return array;
}

std::vector<double> qualityFrom(const QJsonValue& array) {
    std::vector<double> values;
    for (const auto value : array.toArray())
        values.push_back(value.toDouble());
    return values;
}

ModelSettings readSettings(const QString& path) {
    const QJsonObject object = readJson(path);
    if (object["version"].toInt() != kSettingsVersion)
        throw Error(QString("%1 is damaged or from a newer Beamscope. Delete it to start afresh.").arg(path));
    try {
        ModelSettings settings{AttentionChoice::parse(object["attention"].toString()),
                               qualityFrom(object["head_quality"]), qualityFrom(object["head_quality_later"]),
                               scoringNamed(object["scoring"].toString().toStdString())};
        for (const auto entry : object["tuned"].toArray()) {
            const SearchOptions options = searchOptionsFromJson(entry.toObject());
            settings.tuned[options.scoring.name] = options;
        }
        return settings;
    } catch (const std::invalid_argument& error) {
        throw Error(QString("%1 is damaged. %2").arg(path, error.what()));
    }
}

/// The profile files that a model's pair has under these roots, the one that counts most first.
QStringList settingsFiles(const ModelInfo& model, const QStringList& roots) {
    QStringList paths;
    for (const QString& root : roots)
        for (const bool forPair : {true, false})
            if (const QString path = settingsPath(root, model, forPair); QFile::exists(path))
                paths << path;
    return paths;
}

} // namespace

SearchOptions ModelSettings::optionsFor(const Scoring& wanted) const {
    if (const auto found = tuned.find(wanted.name); found != tuned.end())
        return found->second;
    // Length normalisation shrinks log P, so beside it the coverage terms need less weight.
    const bool shrunk = wanted.final.ln;
    return {.scoring = wanted, .alpha = shrunk ? 0.05 : 0.3, .cpWeight = shrunk ? 0.05 : 0.2};
}

std::optional<ModelSettings> ModelSettings::find(const ModelInfo& model) {
    const QStringList paths = settingsFiles(model, {dataFolder(), ":"});
    if (paths.isEmpty())
        return std::nullopt;
    ModelSettings settings = readSettings(paths.front());
    settings.quirks = quirksOf(model);
    return settings;
}

Quirks ModelSettings::quirksOf(const ModelInfo& model) {
    for (const QString& path : settingsFiles(model, {":"}))
        if (const QJsonValue names = readJson(path).value("quirks"); names.isArray())
            return Quirks::named(names.toVariant().toStringList());
    const Architecture* architecture = Architecture::named(model.architecture);
    return architecture == nullptr ? Quirks() : Quirks::named(architecture->quirks);
}

QString ModelSettings::save(const ModelInfo& model) const {
    QJsonArray tunedJson;
    for (const auto& [name, options] : tuned)
        tunedJson << toJson(options);
    QString path = settingsPath(dataFolder(), model, true);
    writeJson(path, {{"version", kSettingsVersion},
                     {"attention", attention.toString()},
                     {"head_quality", qualityJson(headQuality)},
                     {"head_quality_later", qualityJson(headQualityLater)},
                     {"scoring", nameOf(scoring)},
                     {"tuned", tunedJson}});
    return path;
}

QJsonObject toJson(const SearchOptions& options) {
    QJsonObject object{{"scoring", nameOf(options.scoring)}, {"beam", options.beam}, {"max-length", options.maxLength}};
    for (const Weight& weight : kWeights)
        object[weight.flag] = options.*weight.value;
    return object;
}

SearchOptions searchOptionsFromJson(const QJsonObject& object, SearchOptions defaults) {
    // A value of the wrong type is read as −1, which no setting allows.
    if (object.contains("scoring"))
        defaults.scoring = scoringNamed(object["scoring"].toString().toStdString());
    if (object.contains("beam"))
        defaults.beam = object["beam"].toInt(-1);
    if (object.contains("max-length"))
        defaults.maxLength = object["max-length"].toInt(-1);
    for (const Weight& weight : kWeights)
        if (object.contains(weight.flag))
            defaults.*weight.value = object[weight.flag].toDouble(-1);
    defaults.validate();
    return defaults;
}

QString nameOf(const Scoring& scoring) {
    return QString::fromUtf8(scoring.name.data(), std::ssize(scoring.name));
}

} // namespace beamscope
