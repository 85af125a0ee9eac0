#include "core/translation/recovery.h"

#include "core/common/files.h"

#include <QDir>
#include <QUuid>

namespace beamscope {
namespace {

QDir recoveryFolder() {
    return {dataFolder() + "/unsaved"};
}

} // namespace

bool Recovery::claim(const QString& path) {
    auto lock = std::make_unique<QLockFile>(path + ".lock");
    lock->setStaleLockTime(0); // stale only once its process is gone, however old
    if (!lock->tryLock())
        return false;
    lock_ = std::move(lock);
    path_ = path;
    return true;
}

std::optional<Case> Recovery::adopt() {
    const QDir folder = recoveryFolder();
    for (const QString& name : folder.entryList({"*." + kCaseSuffix}, QDir::Files, QDir::Time)) {
        if (lock_ || !claim(folder.filePath(name)))
            continue;
        try {
            return readCase(path_);
        } catch (const Error& error) {
            QFile::rename(path_, path_ + ".unread");
            throw Error(
                QString("Unsaved work could not be restored, and is kept as %1.unread. %2").arg(path_, error.what()));
        }
    }
    return std::nullopt;
}

void Recovery::keep(const Case& work) {
    if (!lock_) {
        const QDir folder = recoveryFolder();
        folder.mkpath(".");
        QFile::setPermissions(folder.path(), QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
        if (!claim(folder.filePath(QUuid::createUuid().toString(QUuid::Id128) + '.' + kCaseSuffix)))
            throw Error(QString("Cannot keep a copy of unsaved work in %1. Is the disk full?").arg(folder.path()));
    }
    writeCase(path_, work);
}

void Recovery::discard() {
    if (!lock_)
        return;
    // A save that was killed leaves its temporary file beside the copy.
    QDir folder = recoveryFolder();
    for (const QString& name : folder.entryList({QFileInfo(path_).fileName() + ".??????"}, QDir::Files))
        if (!name.endsWith(".unread"))
            folder.remove(name);
    QFile::remove(path_);
    lock_.reset();
}

} // namespace beamscope
