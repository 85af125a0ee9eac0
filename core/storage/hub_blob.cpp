#include "core/storage/hub_blob.h"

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

[[noreturn]] void failToWriteBlob(const QFile& file) {
    throw Error(QString("Cannot write %1: %2.").arg(file.fileName(), file.errorString()));
}

void openInCache(QFile& file) {
    QDir().mkpath(QFileInfo(file).absolutePath());
    if (!file.open(QIODevice::ReadWrite | QIODevice::Unbuffered))
        failToWriteBlob(file);
}

/// flock, as huggingface_hub uses it. It ends when the file is closed or the process dies.
void lockBlob(QFile& lock, const Progress& progress) {
    openInCache(lock);
    while (flock(lock.handle(), LOCK_EX | LOCK_NB) != 0) {
        if (errno != EWOULDBLOCK)
            throw Error(QString("Cannot lock %1: %2.").arg(lock.fileName(), qt_error_string(errno)));
        progress.report("Waiting for another download of", 0, 0);
        std::this_thread::sleep_for(std::chrono::milliseconds(50));
    }
}

bool matchesTag(const QString& path, const HubFile& expected, const Progress& progress) {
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

void downloadRest(HubConnection& hub, const HubFile& file, QFile& part, const Progress& progress) {
    const auto receive = [&](qint64 position, const QByteArray& bytes) {
        if ((position < part.size() && !part.resize(position)) || !part.seek(position))
            failToWriteBlob(part);
        // A full disk first gives a short write, and names its error only at the next.
        for (qint64 done = 0, written = 0; done < bytes.size(); done += written)
            if ((written = part.write(bytes.constData() + done, bytes.size() - done)) <= 0)
                failToWriteBlob(part);
        progress.report("Downloading", part.pos(), file.size);
    };
    for (qint64 furthest = part.size(), idle = 0; part.size() < file.size;) {
        try {
            hub.read(file, part.size(), receive);
        } catch (const HubUnreachable&) {
            idle = part.size() > furthest ? 0 : idle + 1;
            furthest = std::max(furthest, part.size());
            if (idle == kIdleTries)
                throw;
        }
    }
}

} // namespace

void fetchBlob(HubConnection& hub, const HubCache& cache, const HubFile& file, const Progress& progress) {
    QFile lock(cache.lockFile(file.tag));
    lockBlob(lock, progress);
    const QString blob = cache.blob(file.tag);
    if (matchesTag(blob, file, progress))
        return;

    if (!QFile::exists(blob))
        cache.claim(file.tag);
    QFile part(blob + ".incomplete");
    openInCache(part);
    // What an earlier run left may be the damaged part, so a resumed download gets a second try from the start.
    for (bool resumed = part.size() > 0;; resumed = false) {
        downloadRest(hub, file, part, progress);
        if (matchesTag(part.fileName(), file, progress))
            break;
        if (!resumed || !part.resize(0)) {
            part.remove();
            throw Error(QString("%1 arrived damaged: its checksum is not the hub's. It was thrown away; try again.")
                            .arg(file.name));
        }
    }
    if (fsync(part.handle()) != 0 || std::rename(QFile::encodeName(part.fileName()), QFile::encodeName(blob)) != 0)
        throw Error(QString("Cannot write %1: %2.").arg(blob, qt_error_string(errno)));
}

} // namespace beamscope
