// A file holds the matrices, each at a multiple of 64 bytes, then a table in JSON, then the table's offset as 8 bytes.

#include "core/model/packed_weights.h"

#include "core/model/network/weight_memory.h"

#include <QCryptographicHash>
#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QStandardPaths>
#include <QtEndian>

#include <filesystem>

namespace beamscope {
namespace {

constexpr int kPackingVersion = 3;
constexpr int kPackedAlignment = 64;

/// Fletcher's sums over whole words, which keep up with memory. Packed sizes are multiples of 8.
QString packedChecksum(const std::uint8_t* bytes, std::size_t size) {
    quint64 sum = 0;
    quint64 sumOfSums = 0;
    for (std::size_t at = 0; at + sizeof sum <= size; at += sizeof sum)
        sumOfSums += sum += qFromUnaligned<quint64>(bytes + at);
    return QString("%1:%2").arg(sum, 0, 16).arg(sumOfSums, 0, 16);
}

/// Empty if the file is not whole.
QJsonObject readPackedTable(QFile& file) {
    constexpr qint64 longest = 16 << 20;
    qint64 start = 0;
    const qint64 end = file.size() - sizeof start;
    if (!file.open(QIODevice::ReadOnly | QIODevice::Unbuffered) || end < 0 || !file.seek(end) ||
        file.read(reinterpret_cast<char*>(&start), sizeof start) != sizeof start ||
        start < std::max<qint64>(0, end - longest) || start > end || !file.seek(start))
        return {};
    return QJsonDocument::fromJson(file.read(end - start)).object();
}

} // namespace

PackedWeights::PackedWeights(Source source, Limits limits) : source_(std::move(source)) {
    if (source_.bytes < limits.leastCached)
        return;
    source_.path = QFileInfo(source_.path).absoluteFilePath();
    const QByteArray key = QCryptographicHash::hash(source_.path.toUtf8(), QCryptographicHash::Sha256).toHex().left(16);
    path_ = folder() + '/' + key + ".int8";
    auto file = std::make_shared<QFile>(path_);
    const QJsonObject table = readPackedTable(*file);
    if (table["version"] != kPackingVersion || table["stamp"] != source_.stamp)
        return;
    matrices_ = table["matrices"].toObject();
    reading_ = std::move(file);
    if (reading_->size() >= limits.leastMapped)
        mapped_ = reading_->map(0, reading_->size());
}

QString PackedWeights::folder() {
    return QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation) + "/beamscope/packed";
}

PackedWeights::Bytes PackedWeights::get(const QString& name, std::size_t size, const std::function<Bytes()>& pack) {
    if (Bytes found = reading_ ? stored(name, size) : nullptr)
        return found;
    Bytes packed = pack();
    if (reading_)
        QFile::remove(path_); // so that the next start writes a sound one
    else if (!path_.isEmpty())
        append(name, packed.get(), size);
    return packed;
}

PackedWeights::Bytes PackedWeights::stored(const QString& name, std::size_t size) const {
    const QJsonValue entry = matrices_[name];
    const qint64 start = entry[0].toInteger(-1);
    const auto count = static_cast<qint64>(size);
    if (start < 0 || start % kPackedAlignment != 0 || start > reading_->size() - count)
        return nullptr;
    Bytes bytes;
    if (mapped_ != nullptr) {
        bytes = Bytes(reading_, mapped_ + start); // the mapping lasts as long as the file object
    } else {
        const std::shared_ptr<std::uint8_t[]> copy = allocateWeights(size);
        if (!reading_->seek(start) || reading_->read(reinterpret_cast<char*>(copy.get()), count) != count)
            return nullptr;
        bytes = copy;
    }
    // The first sentence reads every weight anyway, so this costs little even when they come from the disk.
    return entry[1] == packedChecksum(bytes.get(), size) ? bytes : nullptr;
}

void PackedWeights::append(const QString& name, const std::uint8_t* bytes, std::size_t size) {
    if (!writing_) {
        QDir().mkpath(folder());
        prunePackedWeights();
        writing_ = std::make_unique<QSaveFile>(path_);
        // The file is at most half the checkpoint's size, and is not worth the last of a disk.
        std::error_code unknown; // QStorageInfo knows nothing in a chroot
        if (std::cmp_greater(std::filesystem::space(QDir(folder()).filesystemPath(), unknown).available, source_.bytes))
            writing_->open(QIODevice::WriteOnly);
    }
    if (!writing_->isOpen() || writing_->error() != QFile::NoError)
        return;
    matrices_[name] = QJsonArray{writing_->pos(), packedChecksum(bytes, size)};
    writing_->write(reinterpret_cast<const char*>(bytes), static_cast<qint64>(size));
    writing_->write(QByteArray(-static_cast<qint64>(size) & (kPackedAlignment - 1), 0));
}

void PackedWeights::save() {
    const std::unique_ptr<QSaveFile> file = std::move(writing_);
    if (!file || !file->isOpen())
        return;
    const qint64 start = file->pos();
    const QJsonObject table{
        {"version", kPackingVersion}, {"source", source_.path}, {"stamp", source_.stamp}, {"matrices", matrices_}};
    file->write(QJsonDocument(table).toJson(QJsonDocument::Compact));
    file->write(reinterpret_cast<const char*>(&start), sizeof start);
    // commit() knows of any write that failed, but for that of the last buffer.
    if (file->flush())
        file->commit();
}

void prunePackedWeights() {
    for (const QFileInfo& each : QDir(PackedWeights::folder()).entryInfoList({"*.int8"}, QDir::Files)) {
        QFile file(each.filePath());
        if (!QFile::exists(readPackedTable(file).value("source").toString()))
            file.remove();
    }
}

} // namespace beamscope
