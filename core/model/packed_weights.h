#pragma once

#include <QFile>
#include <QJsonObject>
#include <QSaveFile>

#include <cstdint>
#include <functional>
#include <memory>

namespace beamscope {

/// A checkpoint's matrices as the int8 kernels want them, kept in one file of the user's cache. The file is only ever a
/// short cut: if it is stale, damaged or cannot be written, the matrices are packed as if there were none.
class PackedWeights {
public:
    using Bytes = std::shared_ptr<const std::uint8_t[]>;

    struct Source {
        QString path;
        QString stamp; ///< Checkpoint::stamp()
        qint64 bytes;
    };

    struct Limits {
        qint64 leastCached = 64'000'000; ///< of a checkpoint; a smaller one is packed in the blink of an eye
        /// Of the cache file. A smaller one is copied to huge pages instead, from which decoding is quicker.
        qint64 leastMapped = 400'000'000;
    };

    explicit PackedWeights(Source source) : PackedWeights(std::move(source), {}) {}
    PackedWeights(Source source, Limits limits);

    /// The named matrix, aligned to 64 bytes: from the file, else from `pack`. It may outlive this object.
    Bytes get(const QString& name, std::size_t size, const std::function<Bytes()>& pack);
    /// Puts a new file in place, all at once. Without this call, nothing is left behind.
    void save();

    static QString folder();

private:
    Bytes stored(const QString& name, std::size_t size) const;
    void append(const QString& name, const std::uint8_t* bytes, std::size_t size);

    Source source_;
    QString path_; ///< empty if the checkpoint is not to be cached
    QJsonObject matrices_;
    std::shared_ptr<QFile> reading_;
    const std::uint8_t* mapped_ = nullptr;
    std::unique_ptr<QSaveFile> writing_;
};

/// Deletes the packed weights of checkpoints that are gone.
void prunePackedWeights();

} // namespace beamscope
