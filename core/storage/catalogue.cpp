#include "core/storage/catalogue.h"

#include "core/common/files.h"
#include "core/storage/hub_cache.h"

#include <QDir>
#include <QJsonArray>

namespace beamscope {
namespace {

using ModelState = ListedModel::State;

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

/// A folder is listed by its full path, which no hub name looks like.
QString listedName(const QString& name) {
    return QFileInfo(name).isDir() || !HubCache::isHubName(name) ? QDir::cleanPath(QDir(name).absolutePath()) : name;
}

/// Returns false for a cached model that cannot be run.
bool findState(ListedModel& model) {
    if (!HubCache::isHubName(model.name)) {
        model.state = QFileInfo(model.name).isDir() ? ModelState::Folder : ModelState::Missing;
        for (const QFileInfo& file : QDir(model.name).entryInfoList(QDir::Files))
            model.bytes += file.size();
        return true;
    }
    const HubCache cache(model.name);
    const qint64 bytes = cache.bytes();
    model.shared = cache.shared();
    model.state = bytes > 0 ? ModelState::Partial : ModelState::Available;
    try {
        if (cache.whole()) {
            model.state = ModelState::Downloaded;
            model.bytes = bytes;
            model.approximate = false;
        }
    } catch (const Error&) {
        return false;
    }
    return true;
}

ListedModel listedFrom(const QJsonObject& entry, bool added) {
    ListedModel model{.name = entry["name"].toString(),
                      .from = entry["from"].toString(),
                      .to = entry["to"].toVariant().toStringList(),
                      .bytes = entry["megabytes"].toInteger() * 1000000,
                      .approximate = entry["approximate"].toBool(),
                      .licence = entry["licence"].toString(),
                      .note = entry["note"].toString(),
                      .state = ModelState::BuiltIn,
                      .added = added};
    if (!entry["builtIn"].toBool())
        findState(model);
    return model;
}

} // namespace

QString ListedModel::sizeText() const {
    if (bytes == 0)
        return {};
    return QString(approximate ? "about %1 MB" : "%1 MB").arg(std::max<qint64>(1, (bytes + 500000) / 1000000));
}

QString ListedModel::stateText() const {
    static const QStringList texts{"built in",   "your folder",       "folder is gone",
                                   "downloaded", "partly downloaded", "not downloaded"};
    return texts[static_cast<int>(state)];
}

std::vector<ListedModel> listModels() {
    std::vector<ListedModel> models;
    const auto isListed = [&models](const QString& name) {
        return std::ranges::count(models, name, &ListedModel::name) > 0;
    };
    for (const bool added : {false, true})
        for (const auto& entry : added ? addedModels() : readJson(":/catalogue.json")["models"].toArray())
            if (const QString name = entry.toObject()["name"].toString(); !name.isEmpty() && !isListed(name))
                models.push_back(listedFrom(entry.toObject(), added));
    for (const QString& name : HubCache::names()) {
        // Other programs' models of other kinds are none of our business. Our own leftovers must be removable.
        ListedModel model{.name = name};
        if (!isListed(name) && findState(model) && model.cached() && (model.atHand() || !model.shared))
            models.push_back(model);
    }
    return models;
}

std::optional<QString> modelFor(const QString& from, const QString& to) {
    std::vector<ListedModel> models = listModels();
    std::erase_if(models, [&](const ListedModel& model) {
        return model.state == ModelState::BuiltIn || model.state == ModelState::Missing ||
               model.from != (from.isEmpty() ? "en" : from) || !(to.isEmpty() || model.to.contains(to));
    });
    if (models.empty())
        return std::nullopt;
    const auto ready = std::ranges::find_if(models, &ListedModel::atHand);
    return (ready != models.end() ? *ready : models.front()).name;
}

void addModel(const QString& name, const ModelInfo& info) {
    QJsonArray models = addedModels();
    dropAdded(models, listedName(name));
    QStringList to = info.targets;
    if (to.isEmpty() && !info.to.isEmpty())
        to << info.to;
    models << QJsonObject{{"name", listedName(name)}, {"from", info.from}, {"to", QJsonArray::fromStringList(to)}};
    writeJson(addedModelsFile(), {{"models", models}});
}

void removeModel(const QString& name, bool evenIfShared) {
    const QString listed = listedName(name);
    const bool cached = HubCache::isHubName(listed) && QFileInfo::exists(HubCache(listed).folder());
    if (cached) {
        const HubCache cache(listed);
        if (cache.shared() && !evenIfShared)
            throw Error(
                QString("Another program put files of %1 in the shared cache, so it was not deleted.").arg(name));
        cache.remove();
    }
    if (QJsonArray models = addedModels(); dropAdded(models, listed))
        writeJson(addedModelsFile(), {{"models", models}});
    else if (!cached)
        throw Error(QString("There is nothing to remove: %1 was neither downloaded nor added.").arg(name));
}

} // namespace beamscope
