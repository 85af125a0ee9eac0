#include "core/model/checkpoint/checkpoint.h"

#include "core/common/error.h"
#include "core/common/files.h"
#include "core/model/checkpoint/weights_file.h"

#include <QCryptographicHash>
#include <QDir>
#include <QRegularExpression>
#include <hwy/base.h>

#include <array>
#include <cmath>
#include <numeric>
#include <span>

namespace beamscope {
namespace {

QString shapeText(const Shape& shape) {
    QStringList sizes;
    for (const std::int64_t size : shape)
        sizes << QString::number(size);
    return sizes.join(" × ");
}

std::int64_t sizeOf(const Shape& shape) {
    return std::reduce(shape.begin(), shape.end(), std::int64_t{1}, std::multiplies());
}

/// Calls `use` with a value of the C++ type that stands for an element.
auto withElement(ElementType type, const auto& use) {
    if (type == ElementType::Float16)
        return use(hwy::float16_t());
    if (type == ElementType::BFloat16)
        return use(hwy::bfloat16_t());
    if (type == ElementType::Int8)
        return use(std::int8_t());
    return use(float());
}

/// How many elements of its storage a tensor spans. Sizes and strides fit 31 bits each, so this cannot overflow.
std::int64_t extentOf(const TensorPlace& place) {
    std::int64_t extent = place.strides.empty() ? sizeOf(place.shape) : 1;
    for (std::size_t axis = 0; axis < std::min(place.strides.size(), place.shape.size()); ++axis)
        extent += (place.shape[axis] - 1) * place.strides[axis];
    return extent;
}

/// Reads a run of a tensor's storage, from `first` elements after the tensor's start.
void readRun(const WeightsFile& file, const QString& name, std::int64_t first, std::span<float> out) {
    const TensorPlace& place = file.index().at(name);
    withElement(place.type, [&]<typename Stored>(Stored) {
        std::array<Stored, 8192> stored; // NOLINT(cppcoreguidelines-pro-type-member-init)
        const float unit = 1 / place.multiplier;
        for (std::size_t done = 0; done < out.size(); done += stored.size()) {
            const std::size_t count = std::min(stored.size(), out.size() - done);
            file.read(place.storageStart + (place.skipped + first + done) * sizeof(Stored), count * sizeof(Stored),
                      stored.data());
            bool finite = true;
            for (std::size_t i = 0; i < count; ++i) {
                out[done + i] = hwy::ConvertScalarTo<float>(stored[i]) * unit;
                finite &= std::isfinite(out[done + i]);
            }
            if (!finite)
                file.fail(name + " holds values that are not finite");
        }
    });
}

bool liesRowByRow(const TensorPlace& place) {
    return place.strides.empty() ||
           (place.strides.back() == 1 && (place.shape.size() == 1 || place.strides.front() == place.shape.back()));
}

void readTensor(const WeightsFile& file, const QString& name, std::span<float> out) {
    const TensorPlace& place = file.index().at(name);
    if (liesRowByRow(place))
        return readRun(file, name, 0, out);
    std::vector<float> storage(extentOf(place));
    readRun(file, name, 0, storage);
    const std::int64_t width = place.shape.back();
    for (std::int64_t i = 0; i < std::ssize(out); ++i)
        out[i] = storage[i / width * place.strides.front() + i % width * place.strides.back()];
}

} // namespace

Checkpoint::Checkpoint(const QString& path) : path_(path) {
    for (const QString& shard : shardsOf(path))
        files_.push_back(std::make_shared<WeightsFile>(QFileInfo(path).dir().filePath(shard)));
    if (files_.empty())
        files_.push_back(std::make_shared<WeightsFile>(path));
}

QStringList Checkpoint::usualNames() {
    return {"model.safetensors", "model.safetensors.index.json", "pytorch_model.bin", "pytorch_model.bin.index.json"};
}

QString Checkpoint::pathIn(const QString& folder) {
    for (const QString& name : usualNames())
        if (QDir(folder).exists(name))
            return QDir(folder).filePath(name);
    throw Error(QString("%1 has no weights: neither model.safetensors nor pytorch_model.bin.").arg(folder));
}

QStringList Checkpoint::shardsOf(const QString& path) {
    if (!path.endsWith(".index.json"))
        return {};
    // These names are joined to a folder's, and a download writes to them.
    static const QRegularExpression plain(R"(\A\w[\w.-]{0,200}\.(safetensors|bin)\z)");
    QStringList shards;
    const QJsonObject places = readJson(path).value("weight_map").toObject();
    for (const QJsonValue shard : places)
        shards << shard.toString();
    shards.removeDuplicates();
    shards.sort();
    if (shards.isEmpty() || shards.filter(plain) != shards)
        throw Error(QString("%1 does not list files of weights in its own folder.").arg(path));
    return shards;
}

std::shared_ptr<const WeightsFile> Checkpoint::fileWith(const QString& name) const {
    const auto found = std::ranges::find_if(files_, [&name](const auto& file) { return file->index().contains(name); });
    if (found == files_.end())
        throw Error(QString("Cannot load the weights in %1: it has no tensor %2.").arg(path_, name));
    return *found;
}

bool Checkpoint::has(const QString& name) const {
    return std::ranges::any_of(files_, [&name](const auto& file) { return file->index().contains(name); });
}

const TensorPlace& Checkpoint::placeOf(const QString& name) const {
    return fileWith(name)->index().at(name);
}

const TensorPlace& Checkpoint::checkedPlaceOf(const QString& name, const Shape& shape) const {
    const auto file = fileWith(name);
    const TensorPlace& place = placeOf(name);
    if (shape != place.shape)
        file->fail(
            QString("%1 is %2, where config.json implies %3").arg(name, shapeText(place.shape), shapeText(shape)));
    if (place.type == ElementType::Other)
        file->fail(name + " is not of type float32, float16 or bfloat16");
    const std::int64_t extent = extentOf(place);
    const std::int64_t width = withElement(place.type, [](auto element) { return int{sizeof element}; });
    const bool strided = !place.strides.empty();
    if ((strided && (place.strides.size() != shape.size() || std::ranges::min(place.strides) < 0)) ||
        extent < sizeOf(shape) || place.skipped < 0 || (place.skipped + extent) * width > place.storageBytes)
        file->fail(name + " does not fit the data that is stored for it");
    return place;
}

std::vector<float> Checkpoint::tensor(const QString& name, const Shape& shape) const {
    return stacked({{name, shape}});
}

std::vector<float> Checkpoint::stacked(const std::vector<std::pair<QString, Shape>>& tensors) const {
    std::int64_t size = 0;
    for (const auto& [name, shape] : tensors)
        size += sizeOf(checkedPlaceOf(name, shape).shape);
    std::vector<float> values(size);
    for (float* next = values.data(); const auto& [name, shape] : tensors) {
        readTensor(*fileWith(name), name, {next, next + sizeOf(shape)});
        next += sizeOf(shape);
    }
    return values;
}

Checkpoint::RowReader Checkpoint::rows(const QString& name, int count, int width) const {
    if (!liesRowByRow(checkedPlaceOf(name, {count, width})))
        return [table = std::make_shared<std::vector<float>>(tensor(name, {count, width})),
                width](std::int64_t row, float* out) { std::copy_n(&(*table)[row * width], width, out); };
    return [file = fileWith(name), name, width](std::int64_t row, float* out) {
        readRun(*file, name, row * width, {out, out + width});
    };
}

QByteArray Checkpoint::storedBytes(const QString& name) const {
    const TensorPlace& place = placeOf(name);
    QByteArray bytes(place.storageBytes, 0);
    fileWith(name)->read(place.storageStart, bytes.size(), bytes.data());
    return bytes;
}

qint64 Checkpoint::size() const {
    return std::transform_reduce(files_.begin(), files_.end(), qint64{0}, std::plus(),
                                 [](const auto& file) { return file->size(); });
}

QByteArray Checkpoint::fingerprint() const {
    constexpr int samples = 64;
    QCryptographicHash hash(QCryptographicHash::Sha256);
    for (const auto& file : files_) {
        for (int i = 0; i < samples; ++i) {
            const qint64 start = file->size() * i / samples;
            QByteArray sample(std::min<qint64>(4096, file->size() - start), 0);
            file->read(start, sample.size(), sample.data());
            hash.addData(sample);
        }
    }
    return hash.result().toHex().left(16);
}

QString Checkpoint::stamp() const {
    QString text = fingerprint();
    for (const auto& file : files_)
        text += QString(" %1@%2").arg(file->size()).arg(file->modified());
    return text;
}

} // namespace beamscope
