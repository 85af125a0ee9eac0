#include "core/translation/recovery.h"

#include "core/common/files.h"

#include <QDir>
#include <QUuid>

namespace beamscope {
namespace {

constexpr int kOpeningLength = 200;

QDir recoveryFolder() {
    return {dataFolder() + "/unsaved"};
}

/// Null if a window holds the copy.
std::unique_ptr<QLockFile> lockOn(const QString& path) {
    auto lock = std::make_unique<QLockFile>(path + ".lock");
    lock->setStaleLockTime(0); // stale only once its process is gone, however old
    return lock->tryLock() ? std::move(lock) : nullptr;
}

} // namespace

std::vector<UnsavedCopy> listUnsavedCopies() {
    std::vector<UnsavedCopy> copies;
    for (const QFileInfo& file : recoveryFolder().entryInfoList({"*." + kCaseSuffix}, QDir::Files, QDir::Time)) {
        if (!lockOn(file.filePath()))
            continue;
        UnsavedCopy& copy = copies.emplace_back(UnsavedCopy{file.filePath(), file.lastModified()});
        try {
            const QJsonObject object = readJson(copy.path, kMaxCaseBytes);
            copy.opening = object["text"].toString().left(kOpeningLength).simplified();
            copy.origin = object["origin"].toString();
        } catch (const Error&) { // opening it says what is wrong
            copy.opening = file.fileName();
        }
    }
    return copies;
}

Case readUnsavedCopy(const QString& path) {
    try {
        return readCase(path);
    } catch (const Error& error) {
        if (!QFile::rename(path, path + ".unread"))
            throw;
        throw Error(
            QString("Unsaved work could not be restored, and is kept as %1.unread. %2").arg(path, error.what()));
    }
}

void Recovery::adopt(const QString& path) {
    discard();
    lock_ = lockOn(path);
    path_ = path;
}

void Recovery::keep(const Case& work) {
    if (!lock_) {
        const QDir folder = recoveryFolder();
        folder.mkpath(".");
        path_ = folder.filePath(QUuid::createUuid().toString(QUuid::Id128) + '.' + kCaseSuffix);
        lock_ = lockOn(path_); // if it cannot be made, writing fails too, and names the cause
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
