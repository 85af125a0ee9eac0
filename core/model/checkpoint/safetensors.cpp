#include "core/model/checkpoint/byte_reader.h"
#include "core/model/checkpoint/tensor_index.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace beamscope {

TensorIndex indexSafetensors(QByteArrayView file) {
    ByteReader reader(file);
    const auto headerSize = reader.number<qint64>();
    if (headerSize < 0 || headerSize > (16 << 20))
        throw Error("it is not in the safetensors format");
    const QJsonDocument header = QJsonDocument::fromJson(reader.take(headerSize).toByteArray());
    if (!header.isObject())
        throw Error("its table of tensors is damaged");

    static const std::map<QString, ElementType> types{
        {"F32", ElementType::Float32}, {"F16", ElementType::Float16}, {"BF16", ElementType::BFloat16}};
    const QJsonObject table = header.object();
    TensorIndex index;
    for (auto it = table.begin(); it != table.end(); ++it) {
        if (it.key() == "__metadata__")
            continue;
        const QJsonValue entry = it.value();
        const qint64 begin = entry["data_offsets"][0].toInteger(-1);
        const qint64 end = entry["data_offsets"][1].toInteger(-1);
        if (begin < 0 || end < begin)
            throw Error("its table of tensors is damaged");
        if (end > file.size() - reader.position())
            throw Error("it is cut off");
        TensorPlace& place = index[it.key()];
        if (const auto type = types.find(entry["dtype"].toString()); type != types.end())
            place.type = type->second;
        for (const auto size : entry["shape"].toArray())
            place.shape.push_back(size.toInteger(-1));
        place.storageStart = reader.position() + begin;
        place.storageBytes = end - begin;
    }
    return index;
}

} // namespace beamscope
