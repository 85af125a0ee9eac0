#include "core/model/checkpoint/checkpoint.h"

#include "core/common/error.h"
#include "core/common/files.h"

#include <ATen/ops/empty.h>
#include <QCryptographicHash>
#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QtEndian>

#include <cmath>

namespace beamscope {
namespace {

QString shapeText(at::IntArrayRef shape) {
    QStringList sizes;
    for (const std::int64_t size : shape)
        sizes << QString::number(size);
    return sizes.join(" × ");
}

} // namespace

Checkpoint::Checkpoint(const QString& path) : file_(path) {
    if (!file_.open(QIODevice::ReadOnly | QIODevice::Unbuffered))
        fail(file_.errorString());
    uchar* mapped = file_.map(0, file_.size());
    if (mapped == nullptr)
        fail(file_.size() == 0 ? "it is empty" : file_.errorString());
    try {
        const QByteArrayView bytes(mapped, file_.size());
        if (bytes.startsWith("version https://git-lfs"))
            throw Error("it is only Git's pointer to them; run \"git lfs pull\" in that folder");
        index_ = path.endsWith(".bin") ? indexPytorch(bytes) : indexSafetensors(bytes);
    } catch (const Error& error) {
        fail(error.what());
    }
    file_.unmap(mapped);
}

QString Checkpoint::pathIn(const QString& folder) {
    for (const char* name : {"model.safetensors", "pytorch_model.bin"})
        if (QDir(folder).exists(name))
            return QDir(folder).filePath(name);
    throw Error(QString("%1 has no weights: neither model.safetensors nor pytorch_model.bin.").arg(folder));
}

void Checkpoint::fail(const QString& cause) const {
    throw Error(QString("Cannot load the weights in %1: %2.").arg(file_.fileName(), cause));
}

at::Tensor Checkpoint::tensor(const QString& name, at::IntArrayRef shape) const {
    if (!has(name))
        fail("it has no tensor " + name);
    const TensorPlace& place = index_.at(name);
    if (!shape.equals(place.shape))
        fail(QString("%1 is %2, where config.json implies %3").arg(name, shapeText(place.shape), shapeText(shape)));
    if (place.type == ElementType::Other)
        fail(name + " is not of type float32, float16 or bfloat16");
    const at::ScalarType type = place.type == ElementType::Float32   ? at::kFloat
                                : place.type == ElementType::Float16 ? at::kHalf
                                                                     : at::kBFloat16;

    // Sizes and strides fit 31 bits each, so these sums cannot overflow.
    const std::int64_t count = c10::multiply_integers(shape);
    std::int64_t extent = place.strides.empty() ? count : 1;
    for (std::size_t axis = 0; axis < std::min(place.strides.size(), shape.size()); ++axis)
        extent += (shape[axis] - 1) * place.strides[axis];
    const auto width = static_cast<std::int64_t>(c10::elementSize(type));
    const bool strided = !place.strides.empty();
    if ((strided && (place.strides.size() != shape.size() || std::ranges::min(place.strides) < 0)) || extent < count ||
        place.skipped < 0 || (place.skipped + extent) * width > place.storageBytes)
        fail(name + " does not fit the data that is stored for it");

    at::Tensor stored = at::empty({extent}, type);
    if (!file_.seek(place.storageStart + place.skipped * width) ||
        file_.read(static_cast<char*>(stored.data_ptr()), extent * width) != extent * width)
        fail("it is cut off");
    at::Tensor result = (strided ? stored.as_strided(shape, place.strides) : stored.view(shape)).to(at::kFloat);
    if (!std::isfinite(result.sum().item<float>()))
        fail(name + " holds values that are not finite");
    return result.contiguous();
}

QByteArray Checkpoint::fingerprint() const {
    constexpr int samples = 64;
    QCryptographicHash hash(QCryptographicHash::Sha256);
    for (int i = 0; i < samples; ++i) {
        file_.seek(file_.size() * i / samples);
        hash.addData(file_.read(4096));
    }
    return hash.result().toHex().left(16);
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
