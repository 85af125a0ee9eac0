#include "core/storage/hub_cache.h"

#include "core/common/files.h"
#include "core/model/model_files.h"

#include <QDir>
#include <QDirIterator>
#include <QRegularExpression>
#include <QSet>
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

QString hubHome() {
    return expandedPath("HF_HOME",
                        QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation) + "/huggingface");
}

/// The real files behind a repository's blobs and snapshots. Newer clients keep large ones in the cache's common
/// `blobs`, and some file systems have copies in place of links.
QSet<QString> storedFiles(const QString& folder) {
    QSet<QString> files;
    for (const char* part : {"/blobs", "/snapshots"}) {
        QDirIterator it(folder + part, QDir::Files | QDir::Hidden, QDirIterator::Subdirectories);
        while (it.hasNext())
            files << it.nextFileInfo().canonicalFilePath();
    }
    return files;
}

} // namespace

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
    return expandedPath("HF_HUB_CACHE", hubHome() + "/hub");
}

QString HubCache::tokenFile() {
    return expandedPath("HF_TOKEN_PATH", hubHome() + "/token");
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
        if (QFile::exists(path + "/config.json") && missingFile(path, name_).isEmpty())
            return ModelFolder{path, commit};
    }
    return std::nullopt;
}

qint64 HubCache::bytes() const {
    qint64 sum = 0;
    for (const QString& file : storedFiles(folder_))
        sum += QFileInfo(file).size();
    return sum;
}

QString HubCache::licenceIn(const QString& snapshot) {
    static const QRegularExpression field(R"(^license:\s*["']?([\w.+-]{1,40}))", QRegularExpression::MultilineOption);
    QFile card(snapshot + "/README.md");
    return card.open(QIODevice::ReadOnly) ? field.match(QString(card.read(1 << 16))).captured(1) : QString();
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
    return std::ranges::any_of(storedFiles(folder_), [this](const QString& file) {
        return !QFile::exists(folder_ + "/.beamscope/" + QFileInfo(file).baseName());
    });
}

void HubCache::remove() const {
    QSet<QString> unused = storedFiles(folder_);
    std::error_code error;
    std::filesystem::remove_all(folder_.toStdString(), error);
    if (error)
        throw Error(QString("Cannot delete %1: %2.").arg(folder_, QString::fromStdString(error.message())));

    for (const QFileInfo& other : QDir(root()).entryInfoList({"*--*"}, QDir::Dirs)) // data sets too
        unused -= storedFiles(other.filePath());
    const QString common = QFileInfo(root()).canonicalFilePath() + "/blobs/";
    for (const QString& path : unused) {
        if (QFile file(path); path.startsWith(common)) {
            if (!file.remove())
                throw Error(QString("Cannot delete %1: %2.").arg(path, file.errorString()));
            QFile::remove(path + ".refs");
        }
    }
}

} // namespace beamscope
