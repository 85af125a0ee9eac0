#include "core/storage/mozilla.h"

#include "core/common/files.h"
#include "core/model/checkpoint/unpack.h"
#include "core/storage/checked_download.h"
#include "core/text/language_code.h"

#include <QCryptographicHash>
#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>
#include <QVersionNumber>

#include <map>

namespace beamscope {
namespace {

constexpr QStringView kMozillaPrefix = u"mozilla:";
constexpr QStringView kStagingSuffix = u".partial";
constexpr qint64 kLargestMozillaList = qint64{32} << 20;

struct MozillaFile {
    RemoteFile packed;
    QString unpackedHash;
};

/// The files of one pair, architecture and version.
struct MozillaRelease {
    QString from;
    QString to;
    QString architecture;
    QString version;
    std::map<QString, MozillaFile> files; ///< by their type

    bool whole() const {
        return files.contains("model") &&
               (files.contains("vocab") || (files.contains("srcvocab") && files.contains("trgvocab")));
    }
    /// Larger architectures translate better.
    auto rank() const {
        return std::pair(QStringList{"tiny", "base-memory", "base"}.indexOf(architecture),
                         QVersionNumber::fromString(version));
    }
};

QString mozillaRoot() {
    return dataFolder() + "/mozilla";
}

ListedModel listedMozillaModel(const QString& pair, qint64 bytes, ListedModel::State state) {
    return {.name = kMozillaPrefix.toString() + pair,
            .from = {pair.section('-', 0, 0)},
            .to = {pair.section('-', 1, 1)},
            .bytes = bytes,
            .licence = "MPL-2.0",
            .note = "The model of Firefox Translations: small, quick and good.",
            .state = state};
}

/// The best whole release for each pair, by its name such as "en-de".
std::map<QString, MozillaRelease> fetchMozillaReleases(HttpClient& client) {
    const QUrl list(qEnvironmentVariable(
        "BEAMSCOPE_MOZILLA_LIST",
        "https://firefox.settings.services.mozilla.com/v1/buckets/main/collections/translations-models-v2/records"));
    const QString store =
        qEnvironmentVariable("BEAMSCOPE_MOZILLA_FILES", "https://firefox-settings-attachments.cdn.mozilla.net/");
    const QJsonValue records = QJsonDocument::fromJson(client.get(list, kLargestMozillaList))["data"];
    if (!records.isArray())
        throw Error(QString("%1 did not answer with a list of models.").arg(list.host()));

    static const QRegularExpression sha256(R"(\A[0-9a-f]{64}\z)");
    std::map<QStringList, MozillaRelease> releases;
    for (const QJsonValue record : records.toArray()) {
        const QJsonValue attachment = record["attachment"];
        const QString type = record["fileType"].toString();
        const QStringList key{normalLanguageCode(record["sourceLanguage"].toString()),
                              normalLanguageCode(record["targetLanguage"].toString()),
                              record["architecture"].toString(), record["version"].toString()};
        // The list's own file names would become paths, so the files are named by their type.
        const QString name = QString("%1.%2%3.%4.zst").arg(type, key[0], key[1], type == "model" ? "bin" : "spm");
        const MozillaFile file{{name,
                                QUrl(store + (store.endsWith('/') ? "" : "/") + attachment["location"].toString()),
                                attachment["hash"].toString(), attachment["size"].toInteger()},
                               record["decompressedHash"].toString()};
        if (record["filter_expression"].toString().isEmpty() && sha256.match(file.packed.tag).hasMatch() &&
            QStringList{"model", "vocab", "srcvocab", "trgvocab"}.contains(type))
            releases.try_emplace(key, MozillaRelease{key[0], key[1], key[2], key[3]}).first->second.files[type] = file;
    }
    std::map<QString, MozillaRelease> best;
    for (const auto& [key, release] : releases) {
        const QString pair = release.from + '-' + release.to;
        if (release.whole() && isMozillaName(kMozillaPrefix.toString() + pair) &&
            (!best.contains(pair) || best[pair].rank() < release.rank()))
            best[pair] = release;
    }
    return best;
}

void downloadMozillaRelease(HttpClient& client, const MozillaRelease& release, const QString& name,
                            const Progress& progress) {
    const QString folder = mozillaFolder(name);
    const QDir staging(folder + kStagingSuffix.toString());
    const Progress named{
        [&](const QString& what, qint64 done, qint64 total) { progress.report(what + ' ' + name, done, total); },
        progress.stop};
    for (const auto& [type, file] : release.files) {
        const QString path = staging.filePath(file.packed.name);
        downloadChecked(client, file.packed, path, mozillaRoot() + "/.lock", named);
        if (QCryptographicHash::hash(readUnpacked(path), QCryptographicHash::Sha256).toHex() != file.unpackedHash) {
            QFile::remove(path);
            throw Error(QString("%1 of %2 does not unpack to what Mozilla's list says. It was thrown away.")
                            .arg(file.packed.name, name));
        }
    }
    writeJson(staging.filePath("metadata.json"), {{"sourceLanguage", release.from},
                                                  {"targetLanguage", release.to},
                                                  {"architecture", release.architecture},
                                                  {"version", release.version}});
    if (!QDir(folder).removeRecursively() || !QDir().rename(staging.path(), folder))
        throw Error(QString("Cannot replace %1.").arg(folder));
}

} // namespace

bool isMozillaName(const QString& name) {
    static const QRegularExpression form(R"(\Amozilla:[a-z]{2,3}-[a-z]{2,3}\z)");
    return form.match(name).hasMatch();
}

QString mozillaFolder(const QString& name) {
    return mozillaRoot() + '/' + name.mid(kMozillaPrefix.size());
}

std::vector<ListedModel> storedMozillaModels() {
    std::vector<ListedModel> models;
    for (const QFileInfo& folder : QDir(mozillaRoot()).entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot, QDir::Name)) {
        const bool whole = !folder.fileName().endsWith(kStagingSuffix);
        const ListedModel model =
            listedMozillaModel(folder.baseName(), whole ? folderBytes(folder.filePath()) : 0,
                               whole ? ListedModel::State::Downloaded : ListedModel::State::Partial);
        if (isMozillaName(model.name) && (models.empty() || models.back().name != model.name))
            models.push_back(model);
    }
    return models;
}

std::vector<ListedModel> fetchMozillaList(const Progress& progress) {
    std::vector<ListedModel> models;
    onNetworkThread([&] {
        HttpClient client("Mozilla's list of models", progress);
        for (const auto& [pair, release] : fetchMozillaReleases(client)) {
            qint64 bytes = 0;
            for (const auto& [type, file] : release.files)
                bytes += file.packed.size;
            models.push_back(listedMozillaModel(pair, bytes, ListedModel::State::Available));
        }
    });
    return models;
}

ModelFolder downloadMozillaModel(const QString& name, const Progress& progress) {
    onNetworkThread([&] {
        HttpClient client(name, progress);
        progress.report("Looking for " + name, 0, 0);
        const std::map<QString, MozillaRelease> releases = fetchMozillaReleases(client);
        const auto release = releases.find(name.mid(kMozillaPrefix.size()));
        if (release == releases.end())
            throw Error(QString("Mozilla's list has no released model %1.").arg(name));
        downloadMozillaRelease(client, release->second, name, progress);
    });
    return {mozillaFolder(name)};
}

bool removeMozillaModel(const QString& name) {
    bool found = false;
    for (QDir folder : {QDir(mozillaFolder(name)), QDir(mozillaFolder(name) + kStagingSuffix.toString())}) {
        found = found || folder.exists();
        if (!folder.removeRecursively())
            throw Error(QString("Cannot delete %1.").arg(folder.path()));
    }
    return found;
}

} // namespace beamscope
