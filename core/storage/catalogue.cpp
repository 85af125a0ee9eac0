#include "core/storage/catalogue.h"

#include "core/common/files.h"
#include "core/model/model_files.h"
#include "core/model/packed_weights.h"
#include "core/storage/hub_cache.h"
#include "core/storage/model_records.h"
#include "core/storage/mozilla.h"

#include <QDir>
#include <QJsonArray>

namespace beamscope {
namespace {

using ModelState = ListedModel::State;

const QJsonObject& catalogue() {
    static const QJsonObject object = readJson(":/catalogue.json");
    return object;
}

QString addedModelsFile() {
    return dataFolder() + "/models.json";
}

QJsonArray addedModels() {
    return QFile::exists(addedModelsFile()) ? readJson(addedModelsFile())["models"].toArray() : QJsonArray();
}

/// Returns whether the name was there.
bool dropAdded(QJsonArray& models, const QString& name) {
    for (qsizetype i = 0; i < models.size(); ++i) {
        if (models[i].toObject()["name"] == name) {
            models.removeAt(i);
            return true;
        }
    }
    return false;
}

/// Returns false for a cached model that is no translation model, or cannot be run.
bool findState(ListedModel& model) {
    if (!HubCache::isHubName(model.name)) {
        model.state = QFileInfo(model.name).isDir() ? ModelState::Folder : ModelState::Missing;
        model.bytes = folderBytes(model.name);
        return true;
    }
    const HubCache cache(model.name);
    const qint64 bytes = cache.bytes();
    model.shared = cache.shared();
    model.state = bytes > 0 ? ModelState::Partial : ModelState::Available;
    try {
        const std::optional<ModelFolder> folder = cache.whole();
        if (!folder)
            return true;
        model.state = ModelState::Downloaded;
        model.bytes = bytes;
        model.approximate = false;
        // The card is the source, but the catalogue spells the same licence as people do.
        const QString licence = HubCache::licenceIn(folder->path);
        if (!licence.isEmpty() && licence != model.licence.toLower().replace(' ', '-'))
            model.licence = licence;
        return model.reader || isTranslationModel(folder->path);
    } catch (const Error&) {
        return false;
    }
}

/// Languages are a list, one code, or the name of one of the catalogue's `groups`.
ListedModel listedFrom(const QJsonObject& entry, bool added) {
    const auto languages = [&](const char* side) {
        const QJsonValue group = catalogue()["groups"][entry[side].toString()];
        QStringList codes = group.isString() ? group.toString().split(' ') : entry[side].toVariant().toStringList();
        codes.removeAll(QString());
        return codes;
    };
    return {.name = entry["name"].toString(),
            .from = languages("from"),
            .to = languages("to"),
            .bytes = entry["megabytes"].toInteger() * 1000000,
            .approximate = entry["approximate"].toBool(),
            .licence = entry["licence"].toString(),
            .note = entry["note"].toString(),
            .state = entry["builtIn"].toBool() ? ModelState::BuiltIn : ModelState::Available,
            .added = added,
            .withEnglish = entry["withEnglish"].toBool(),
            .onRequest = entry["onRequest"].toBool(),
            .proven = entry["proven"].toBool(),
            .reader = entry["reader"].toBool()};
}

} // namespace

bool ListedModel::translates(const QString& source, const QString& target) const {
    const bool pair = !source.isEmpty() && !target.isEmpty();
    return (source.isEmpty() || from.contains(source)) && (target.isEmpty() || to.contains(target)) &&
           !(pair && (source == target || (withEnglish && source != "en" && target != "en")));
}

std::vector<ListedModel> listModels() {
    std::vector<ListedModel> models = storedMozillaModels();
    for (ListedModel& model : models)
        model.onRequest = true; // or a download that broke off would contact Mozilla unasked
    const auto isListed = [&models](const QString& name) {
        return std::ranges::count(models, name, &ListedModel::name) > 0;
    };
    const auto add = [&](const QJsonArray& entries, bool added, bool firstOnly) {
        for (const QJsonValue entry : entries) {
            const QString name = entry["name"].toString();
            const bool first = catalogue()["rankedFirst"].toArray().contains(entry["architecture"]);
            if (name.isEmpty() || isListed(name) || (firstOnly && !first))
                continue;
            models.push_back(listedFrom(entry.toObject(), added));
            if (models.back().state != ModelState::BuiltIn)
                findState(models.back());
        }
    };
    add(addedModels(), true, true);
    add(catalogue()["models"].toArray(), false, false);
    add(addedModels(), true, false);
    for (const QString& name : HubCache::names()) {
        // Other programs' models of other kinds are none of our business. Our own leftovers must be removable.
        ListedModel model{.name = name};
        if (!isListed(name) && findState(model) && model.cached() && (model.atHand() || !model.shared))
            models.push_back(model);
    }
    return models;
}

std::optional<ListedModel> cataloguedModel(const QString& name) {
    for (const QJsonValue entry : catalogue()["models"].toArray())
        if (entry["name"] == name)
            return listedFrom(entry.toObject(), false);
    return std::nullopt;
}

QString listedName(const QString& name) {
    const bool named = !QFileInfo(name).isDir() && (HubCache::isHubName(name) || isMozillaName(name));
    return named ? name : QDir::cleanPath(QDir(name).absolutePath());
}

qint64 folderBytes(const QString& folder) {
    qint64 bytes = 0;
    for (const QFileInfo& file : QDir(folder).entryInfoList(QDir::Files))
        bytes += file.size();
    return bytes;
}

void addModel(const QString& name, const ModelInfo& info) {
    QJsonArray models = addedModels();
    dropAdded(models, listedName(name));
    const auto languages = [](const QStringList& all, const QString& chosen) {
        return all.isEmpty() ? QJsonArray{chosen} : QJsonArray::fromStringList(all);
    };
    models << QJsonObject{{"name", listedName(name)},
                          {"architecture", info.architecture},
                          {"from", languages(info.sources, info.from)},
                          {"to", languages(info.targets, info.to)}};
    writeJson(addedModelsFile(), {{"models", models}});
}

void removeModel(const QString& name, bool evenIfShared) {
    const QString listed = listedName(name);
    bool cached = HubCache::isHubName(listed) && QFileInfo::exists(HubCache(listed).folder());
    if (isMozillaName(listed)) {
        cached = removeMozillaModel(listed);
    } else if (cached) {
        const HubCache cache(listed);
        if (cache.shared() && !evenIfShared)
            throw Error(
                QString("Another program put files of %1 in the shared cache, so it was not deleted.").arg(name));
        cache.remove();
    }
    ModelRecords().forget(listed);
    prunePackedWeights();
    if (QJsonArray models = addedModels(); dropAdded(models, listed))
        writeJson(addedModelsFile(), {{"models", models}});
    else if (!cached)
        throw Error(QString("There is nothing to remove: %1 was neither downloaded nor added.").arg(name));
}

} // namespace beamscope
