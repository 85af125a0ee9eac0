#include "core/model/checkpoint/unpack.h"

#include "core/common/error.h"
#include "core/common/files.h"

#include <QScopeGuard>

#include <functional>
#include <memory>
#include <span>
#include <zlib.h>
#include <zstd.h>

namespace beamscope {
namespace {

/// What one call of a decompressor did.
struct Unpacked {
    qsizetype written;
    bool finished;
    bool failed;
};

QByteArray unpackAll(const QString& path, qint64 limit, const std::function<Unpacked(std::span<char> room)>& more) {
    QByteArray bytes;
    QByteArray block(1 << 20, 0);
    for (bool finished = false; !finished;) {
        const Unpacked part = more({block.data(), static_cast<std::size_t>(block.size())});
        // With all the input at hand, only its end can leave room unused.
        if (part.failed || (!part.finished && part.written == 0))
            throw Error(QString("Cannot unpack %1: it is damaged or cut off.").arg(path));
        if (bytes.size() + part.written > limit)
            throw Error(QString("%1 unpacks to more than the limit of %2 MB.").arg(path).arg(limit >> 20));
        bytes.append(block.constData(), part.written);
        finished = part.finished;
    }
    return bytes;
}

QByteArray unpackGzip(const QString& path, QByteArray packed, qint64 limit) {
    z_stream stream{.next_in = reinterpret_cast<Bytef*>(packed.data()), .avail_in = static_cast<uInt>(packed.size())};
    constexpr int gzipWindow = 16 + MAX_WBITS;
    if (inflateInit2(&stream, gzipWindow) != Z_OK)
        throw std::bad_alloc();
    const auto cleanUp = qScopeGuard([&stream] { inflateEnd(&stream); });
    return unpackAll(path, limit, [&stream](std::span<char> room) {
        stream.next_out = reinterpret_cast<Bytef*>(room.data());
        stream.avail_out = room.size();
        const int status = inflate(&stream, Z_NO_FLUSH);
        return Unpacked{std::ssize(room) - stream.avail_out, status == Z_STREAM_END,
                        status != Z_OK && status != Z_STREAM_END};
    });
}

QByteArray unpackZstd(const QString& path, const QByteArray& packed, qint64 limit) {
    const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
    if (!context)
        throw std::bad_alloc();
    ZSTD_inBuffer in{packed.constData(), static_cast<std::size_t>(packed.size()), 0};
    return unpackAll(path, limit, [&](std::span<char> room) {
        ZSTD_outBuffer out{room.data(), room.size(), 0};
        const std::size_t status = ZSTD_decompressStream(context.get(), &out, &in);
        return Unpacked{static_cast<qsizetype>(out.pos), status == 0 && in.pos == in.size, ZSTD_isError(status) != 0};
    });
}

} // namespace

bool isPacked(const QString& path) {
    return path.endsWith(".gz") || path.endsWith(".zst");
}

QByteArray readUnpacked(const QString& path, qint64 limit) {
    QByteArray bytes = readFile(path, limit);
    if (bytes.startsWith(kGitLfsPointer))
        throw Error(QString("%1 is only Git's pointer to the file; run \"git lfs pull\" in that folder.").arg(path));
    if (!isPacked(path))
        return bytes;
    return path.endsWith(".gz") ? unpackGzip(path, std::move(bytes), limit) : unpackZstd(path, bytes, limit);
}

} // namespace beamscope
