#include "core/storage/hub_cache.h"

#include "core/common/files.h"

#include <QDir>
#include <QDirIterator>
#include <QRegularExpression>
#include <QStandardPaths>

#include <filesystem>

namespace beamscope {
namespace {

QString expandedPath(const char* variable, const QString& otherwise) {
    const QString path = qEnvironmentVariable(variable);
    if (path.isEmpty())
        return otherwise;
    return QDir(path.startsWith("~/") ? QDir::homePath() + path.mid(1) : path).absolutePath();
}

/// Blobs, and the copies that stand in for links on some file systems.
QFileInfoList storedFiles(const QString& folder) {
    QFileInfoList files;
    for (const char* part : {"/blobs", "/snapshots"}) {
        QDirIterator it(folder + part, QDir::Files | QDir::NoSymLinks | QDir::Hidden, QDirIterator::Subdirectories);
        while (it.hasNext())
            files << it.nextFileInfo();
    }
    return files;
}

} // namespace

ModelFiles ModelFiles::of(const QString& folder, const QString& modelName) {
    const QString type = readJson(folder + "/config.json")["model_type"].toString();
    ModelFiles files{.weights = {"model.safetensors", "pytorch_model.bin"}};
    if (type == "t5") {
        files.needed = {"spiece.model"};
    } else if (type == "beamscope-lstm") {
        files.needed = {"source.spm", "target.spm"};
    } else if (type == "marian") {
        files.needed = {"source.spm", "target.spm", "vocab.json"};
        files.optional = {"tokenizer_config.json", "target_vocab.json"};
        const QString tokenizer = folder + "/tokenizer_config.json";
        if (QFile::exists(tokenizer) && readJson(tokenizer)["separate_vocabs"].toBool())
            files.needed << files.optional.takeLast();
    } else {
        throw Error(QString("%1 has the architecture \"%2\". Beamscope runs T5 and Marian (OPUS-MT) models, and the "
                            "LSTMs that it trains.")
                        .arg(modelName, type.isEmpty() ? "unknown" : type.left(40)));
    }
    return files;
}

QString ModelFiles::missingFrom(const QString& folder) const {
    const auto exists = [&folder](const QString& file) { return QFile::exists(folder + '/' + file); };
    if (const auto missing = std::ranges::find_if_not(needed, exists); missing != needed.end())
        return *missing;
    return std::ranges::any_of(weights, exists) ? QString() : weights.join(" or ");
}

HubCache::HubCache(const QString& hubName)
    : name_(hubName), folder_(root() + "/models--" + QString(hubName).replace('/', "--")) {
    if (!isHubName(hubName))
        throw Error(QString("\"%1\" is neither a folder nor a hub name such as google-t5/t5-small.").arg(hubName));
}

bool HubCache::isHubName(const QString& name) {
    static const QRegularExpression form(R"(\A\w[\w.-]{0,95}(/\w[\w.-]{0,95})?\z)");
    return form.match(name).hasMatch() && !name.contains("--") && !name.contains("..");
}

QString HubCache::root() {
    const QString caches = QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation);
    return expandedPath("HF_HUB_CACHE", expandedPath("HF_HOME", caches + "/huggingface") + "/hub");
}

QStringList HubCache::names() {
    QStringList names;
    for (const QString& entry : QDir(root()).entryList({"models--*"}, QDir::Dirs))
        if (const QString name = entry.section("--", 1).replace("--", "/"); isHubName(name))
            names << name;
    return names;
}

QString HubCache::lockFile(const QString& tag) const {
    return QString("%1/.locks/%2/%3.lock").arg(root(), QFileInfo(folder_).fileName(), tag);
}

std::optional<ModelFolder> HubCache::whole() const {
    QStringList commits = QDir(folder_ + "/snapshots").entryList(QDir::Dirs | QDir::NoDotAndDotDot, QDir::Time);
    if (const QString ref = folder_ + "/refs/main"; QFile::exists(ref))
        if (const qsizetype main = commits.indexOf(QString(readFile(ref).trimmed())); main > 0)
            commits.move(main, 0);
    for (const QString& commit : commits) {
        const QString path = snapshot(commit);
        if (QFile::exists(path + "/config.json") && ModelFiles::of(path, name_).missingFrom(path).isEmpty())
            return ModelFolder{path, commit};
    }
    return std::nullopt;
}

qint64 HubCache::bytes() const {
    qint64 sum = 0;
    for (const QFileInfo& file : storedFiles(folder_))
        sum += file.size();
    return sum;
}

void HubCache::link(const QString& commit, const QString& file, const QString& tag) const {
    const QString path = snapshot(commit) + '/' + file;
    if (QFileInfo(path).canonicalFilePath() == QFileInfo(blob(tag)).canonicalFilePath())
        return;
    QDir().mkpath(snapshot(commit));
    QFile::remove(path);
    std::error_code error;
    std::filesystem::create_symlink("../../blobs/" + tag.toStdString(), path.toStdString(), error);
    if (error && error != std::errc::file_exists) // another download of the same model was quicker
        throw Error(QString("Cannot write %1: %2.").arg(path, QString::fromStdString(error.message())));
}

void HubCache::setMain(const QString& commit) const {
    writeFile(folder_ + "/refs/main", commit.toLatin1());
}

void HubCache::claim(const QString& tag) const {
    writeFile(folder_ + "/.beamscope/" + tag, {});
}

bool HubCache::shared() const {
    return std::ranges::any_of(storedFiles(folder_), [this](const QFileInfo& file) {
        return !QFile::exists(folder_ + "/.beamscope/" + file.fileName().section('.', 0, 0));
    });
}

void HubCache::remove() const {
    std::error_code error;
    std::filesystem::remove_all(folder_.toStdString(), error);
    if (error)
        throw Error(QString("Cannot delete %1: %2.").arg(folder_, QString::fromStdString(error.message())));
}

} // namespace beamscope
