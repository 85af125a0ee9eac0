#include "core/storage/checked_download.h"

#include <QCryptographicHash>
#include <QDir>

#include <cerrno>
#include <cstdio>
#include <sys/file.h>
#include <thread>
#include <unistd.h>

namespace beamscope {
namespace {

/// Tries in a row that may bring no new bytes.
constexpr int kIdleTries = 2;

[[noreturn]] void failToWriteDownload(const QFile& file) {
    throw Error(QString("Cannot write %1: %2.").arg(file.fileName(), file.errorString()));
}

void openForDownload(QFile& file) {
    QDir().mkpath(QFileInfo(file).absolutePath());
    if (!file.open(QIODevice::ReadWrite | QIODevice::Unbuffered))
        failToWriteDownload(file);
}

/// flock, as huggingface_hub uses it. It ends when the file is closed or the process dies.
void takeTurn(QFile& lock, const Progress& progress) {
    openForDownload(lock);
    while (flock(lock.handle(), LOCK_EX | LOCK_NB) != 0) {
        if (errno != EWOULDBLOCK)
            throw Error(QString("Cannot lock %1: %2.").arg(lock.fileName(), qt_error_string(errno)));
        progress.report("Waiting for another download of", 0, 0);
        std::this_thread::sleep_for(std::chrono::milliseconds(50));
    }
}

bool matchesTag(const QString& path, const RemoteFile& expected, const Progress& progress) {
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly) || file.size() != expected.size)
        return false;
    const bool large = expected.tag.size() == 64;
    QCryptographicHash hash(large ? QCryptographicHash::Sha256 : QCryptographicHash::Sha1);
    if (!large)
        hash.addData("blob " + QByteArray::number(expected.size) + '\0');
    for (QByteArray block; !(block = file.read(1 << 20)).isEmpty();) {
        hash.addData(block);
        if (large)
            progress.report("Checking", file.pos(), expected.size);
    }
    return hash.result().toHex() == expected.tag.toLatin1();
}

void downloadRest(HttpClient& client, const RemoteFile& file, QFile& part, const Progress& progress) {
    const auto receive = [&](qint64 position, const QByteArray& bytes) {
        if ((position < part.size() && !part.resize(position)) || !part.seek(position))
            failToWriteDownload(part);
        // A full disk first gives a short write, and names its error only at the next.
        for (qint64 done = 0, written = 0; done < bytes.size(); done += written)
            if ((written = part.write(bytes.constData() + done, bytes.size() - done)) <= 0)
                failToWriteDownload(part);
        progress.report("Downloading", part.pos(), file.size);
    };
    for (qint64 furthest = part.size(), idle = 0; part.size() < file.size;) {
        try {
            client.read(file, part.size(), receive);
        } catch (const Unreachable&) {
            idle = part.size() > furthest ? 0 : idle + 1;
            furthest = std::max(furthest, part.size());
            if (idle == kIdleTries)
                throw;
        }
    }
}

} // namespace

void downloadChecked(HttpClient& client, const RemoteFile& file, const QString& path, const QString& lockPath,
                     const Progress& progress, const std::function<void()>& starting) {
    QFile lock(lockPath);
    takeTurn(lock, progress);
    if (matchesTag(path, file, progress))
        return;

    if (starting && !QFile::exists(path))
        starting();
    QFile part(path + ".incomplete");
    openForDownload(part);
    // What an earlier run left may be the damaged part, so a resumed download gets a second try from the start.
    for (bool resumed = part.size() > 0;; resumed = false) {
        downloadRest(client, file, part, progress);
        if (matchesTag(part.fileName(), file, progress))
            break;
        if (!resumed || !part.resize(0)) {
            part.remove();
            throw Error(
                QString("%1 arrived damaged: its checksum is not the announced one. It was thrown away; try again.")
                    .arg(file.name));
        }
    }
    if (fsync(part.handle()) != 0 || std::rename(QFile::encodeName(part.fileName()), QFile::encodeName(path)) != 0)
        throw Error(QString("Cannot write %1: %2.").arg(path, qt_error_string(errno)));
}

} // namespace beamscope
