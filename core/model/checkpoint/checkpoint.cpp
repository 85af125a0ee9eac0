#include "core/model/checkpoint/checkpoint.h"

#include "core/common/error.h"
#include "core/common/files.h"
#include "core/model/checkpoint/weights_file.h"

#include <ATen/ops/empty.h>
#include <QCryptographicHash>
#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>
#include <QtEndian>

#include <cmath>
#include <numeric>

namespace beamscope {
namespace {

QString shapeText(at::IntArrayRef shape) {
    QStringList sizes;
    for (const std::int64_t size : shape)
        sizes << QString::number(size);
    return sizes.join(" × ");
}

at::ScalarType scalarTypeOf(ElementType type) {
    static const std::map<ElementType, at::ScalarType> types{{ElementType::Float32, at::kFloat},
                                                             {ElementType::Float16, at::kHalf},
                                                             {ElementType::BFloat16, at::kBFloat16},
                                                             {ElementType::Int8, at::kChar}};
    return types.at(type);
}

/// How many elements of its storage a tensor spans. Sizes and strides fit 31 bits each, so this cannot overflow.
std::int64_t extentOf(const TensorPlace& place) {
    std::int64_t extent = place.strides.empty() ? c10::multiply_integers(place.shape) : 1;
    for (std::size_t axis = 0; axis < std::min(place.strides.size(), place.shape.size()); ++axis)
        extent += (place.shape[axis] - 1) * place.strides[axis];
    return extent;
}

template <typename Stored>
Checkpoint::RowReader rowReader(const std::shared_ptr<const WeightsFile>& file, const QString& name) {
    return [file, name, place = file->index().at(name)](int row, float* out) {
        const std::int64_t width = place.shape[1];
        thread_local std::vector<Stored> stored;
        stored.resize(width);
        file->read(place.storageStart + (place.skipped + row * width) * sizeof(Stored), width * sizeof(Stored),
                   stored.data());
        std::ranges::transform(stored, out, [&](Stored value) { return static_cast<float>(value) / place.multiplier; });
        if (!std::all_of(out, out + width, [](float value) { return std::isfinite(value); }))
            file->fail(name + " holds values that are not finite");
    };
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

const TensorPlace& Checkpoint::checkedPlaceOf(const QString& name, at::IntArrayRef shape) const {
    const auto file = fileWith(name);
    const TensorPlace& place = placeOf(name);
    if (!shape.equals(place.shape))
        file->fail(
            QString("%1 is %2, where config.json implies %3").arg(name, shapeText(place.shape), shapeText(shape)));
    if (place.type == ElementType::Other)
        file->fail(name + " is not of type float32, float16 or bfloat16");
    const std::int64_t extent = extentOf(place);
    const auto width = static_cast<std::int64_t>(c10::elementSize(scalarTypeOf(place.type)));
    const bool strided = !place.strides.empty();
    if ((strided && (place.strides.size() != shape.size() || std::ranges::min(place.strides) < 0)) ||
        extent < c10::multiply_integers(shape) || place.skipped < 0 ||
        (place.skipped + extent) * width > place.storageBytes)
        file->fail(name + " does not fit the data that is stored for it");
    return place;
}

at::Tensor Checkpoint::tensor(const QString& name, at::IntArrayRef shape) const {
    const TensorPlace& place = checkedPlaceOf(name, shape);
    const at::Tensor stored = at::empty({extentOf(place)}, scalarTypeOf(place.type));
    const auto file = fileWith(name);
    file->read(place.storageStart + place.skipped * stored.element_size(), stored.nbytes(), stored.data_ptr());
    at::Tensor result =
        (place.strides.empty() ? stored.view(shape) : stored.as_strided(shape, place.strides)).to(at::kFloat);
    if (place.type == ElementType::Int8)
        result.div_(place.multiplier);
    if (!std::isfinite(result.sum().item<float>()))
        file->fail(name + " holds values that are not finite");
    return result.contiguous();
}

Checkpoint::RowReader Checkpoint::rows(const QString& name, int count, int width) const {
    const TensorPlace& place = checkedPlaceOf(name, {count, width});
    if (!place.strides.empty() && place.strides != std::vector<std::int64_t>{width, 1})
        return [table = tensor(name, {count, width}), width](std::int64_t row, float* out) {
            std::copy_n(table.const_data_ptr<float>() + row * width, width, out);
        };
    switch (place.type) {
    case ElementType::Float16:
        return rowReader<c10::Half>(fileWith(name), name);
    case ElementType::BFloat16:
        return rowReader<c10::BFloat16>(fileWith(name), name);
    case ElementType::Int8:
        return rowReader<std::int8_t>(fileWith(name), name);
    default:
        return rowReader<float>(fileWith(name), name);
    }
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

void writeSafetensors(const QString& path, const NamedTensors& tensors) {
    QJsonObject table;
    QByteArray data;
    for (const auto& [name, tensor] : tensors) {
        const qint64 begin = data.size();
        const at::Tensor plain = tensor.detach().contiguous();
        data.append(static_cast<const char*>(plain.const_data_ptr()), static_cast<qsizetype>(plain.nbytes()));
        QJsonArray shape;
        for (const qint64 size : plain.sizes())
            shape << size;
        table[name] = QJsonObject{{"dtype", plain.scalar_type() == at::kHalf ? "F16" : "F32"},
                                  {"shape", shape},
                                  {"data_offsets", QJsonArray{begin, data.size()}}};
    }
    QByteArray header = QJsonDocument(table).toJson(QJsonDocument::Compact);
    header.append(-header.size() & 7, ' ');
    QByteArray size(8, 0);
    qToLittleEndian<qint64>(header.size(), size.data());
    writeFile(path, size + header + data);
}

} // namespace beamscope
