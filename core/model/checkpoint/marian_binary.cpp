#include "core/model/checkpoint/byte_reader.h"
#include "core/model/checkpoint/tensor_index.h"

namespace beamscope {
namespace {

constexpr qint64 kMarianVersion = 1;
constexpr qint64 kMarianFloat32 = 0x0404;
constexpr qint64 kMarianIntgemm8 = 0x4101; ///< int8 values, then the float that the weights were multiplied by

struct MarianItem {
    qint64 nameLength; ///< with its NUL
    qint64 type;
    qint64 rank;
    qint64 bytes;
    QString name;
    std::vector<std::int64_t> shape;
};

std::vector<MarianItem> readMarianItems(ByteReader& reader) {
    reader.number<qint64>();
    const auto count = reader.number<qint64>();
    if (count < 0 || count > 100'000)
        throw Error("its table of tensors is damaged");
    std::vector<MarianItem> items(count);
    for (MarianItem& item : items) {
        for (qint64* field : {&item.nameLength, &item.type, &item.rank, &item.bytes})
            *field = reader.number<qint64>();
        if (item.nameLength < 1 || item.rank < 0 || item.rank > 4)
            throw Error("its table of tensors is damaged");
    }
    for (MarianItem& item : items)
        item.name = QString::fromUtf8(reader.take(item.nameLength).chopped(1));
    for (MarianItem& item : items)
        while (std::ssize(item.shape) < item.rank)
            item.shape.push_back(reader.number<qint32>());
    reader.take(reader.number<qint64>()); // padding
    return items;
}

TensorPlace marianPlace(const MarianItem& item, QByteArrayView data) {
    TensorPlace place{.shape = item.shape, .storageBytes = data.size()};
    if (item.shape.size() != 2 || (item.type != kMarianFloat32 && item.type != kMarianIntgemm8))
        return place;
    const auto [rows, columns] = std::pair(item.shape[0], item.shape[1]);
    place.type = item.type == kMarianFloat32 ? ElementType::Float32 : ElementType::Int8;
    if (place.type == ElementType::Int8) {
        ByteReader values(data);
        values.take(rows * columns);
        place.multiplier = values.number<float>();
    }
    // Marian multiplies from the right, so its matrices are [inputs, outputs]. The int8 ones are stored transposed.
    if (rows == 1) {
        place.shape = {columns};
    } else if (!item.name.endsWith("Wemb")) {
        place.shape = {columns, rows};
        if (place.type == ElementType::Float32)
            place.strides = {1, columns};
    }
    return place;
}

} // namespace

bool isMarianModel(QByteArrayView file) {
    return file.size() >= sizeof(qint64) && ByteReader(file).number<qint64>() == kMarianVersion;
}

TensorIndex indexMarian(QByteArrayView file) {
    ByteReader reader(file);
    TensorIndex index;
    for (const MarianItem& item : readMarianItems(reader)) {
        const qint64 start = reader.position();
        (index[item.name] = marianPlace(item, reader.take(item.bytes))).storageStart = start;
    }
    return index;
}

} // namespace beamscope
