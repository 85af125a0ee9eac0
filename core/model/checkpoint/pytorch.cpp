#include "core/model/checkpoint/pickle.h"
#include "core/model/checkpoint/tensor_index.h"

#include <caffe2/serialize/inline_container.h>

namespace beamscope {
namespace {

using PickledKind = Pickled::Kind;

struct StorageType {
    ElementType element;
    int bytes;
};

StorageType storageType(QByteArrayView name) {
    static const std::map<QByteArray, StorageType> types{
        {"FloatStorage", {ElementType::Float32, 4}},     {"HalfStorage", {ElementType::Float16, 2}},
        {"BFloat16Storage", {ElementType::BFloat16, 2}}, {"LongStorage", {ElementType::Other, 8}},
        {"DoubleStorage", {ElementType::Other, 8}},      {"IntStorage", {ElementType::Other, 4}}};
    const auto found = types.find(name.toByteArray());
    return found == types.end() ? StorageType{ElementType::Other, 1} : found->second;
}

std::vector<std::int64_t> dimensions(const Pickled& tuple) {
    if (tuple.items.size() > 8)
        throw Error("one of its tensors has more than eight dimensions");
    std::vector<std::int64_t> result;
    for (std::size_t i = 0; i < tuple.items.size(); ++i)
        result.push_back(tuple.item(i, PickledKind::Integer).integer);
    return result;
}

/// The tensors of a state dict, grouped by the storage that they view.
struct StateDict {
    struct Storage {
        int elementBytes = 1;
        std::vector<QString> tensors;
    };
    TensorIndex index;
    std::map<QByteArray, Storage> storages;

    explicit StateDict(const Pickled& root) {
        if (root.kind != PickledKind::Dictionary)
            throw Error("it is not a PyTorch state dict");
        for (std::size_t i = 0; i < root.items.size(); i += 2) {
            const Pickled* call = &root.item(i + 1, PickledKind::Call);
            if (call->text == QByteArrayView("_rebuild_parameter"))
                call = &call->item(0, PickledKind::Sequence).item(0, PickledKind::Call);
            add(root.item(i, PickledKind::Text).text, call->item(0, PickledKind::Sequence));
        }
    }

    /// `arguments` is (storage, offset, shape, strides, ...), and a storage is ("storage", type, key, ...).
    void add(QByteArrayView nameBytes, const Pickled& arguments) {
        const Pickled& id = arguments.item(0, PickledKind::Persistent).item(0, PickledKind::Sequence);
        const QByteArrayView key = id.item(2, PickledKind::Text).text;
        if (nameBytes.size() > 256 || key.size() > 256)
            throw Error("one of its tensors has a name of more than 256 bytes");
        const QString name = QString::fromUtf8(nameBytes);
        const StorageType type = storageType(id.item(1, PickledKind::Global).text);
        index[name] = {.type = type.element,
                       .shape = dimensions(arguments.item(2, PickledKind::Sequence)),
                       .strides = dimensions(arguments.item(3, PickledKind::Sequence)),
                       .skipped = arguments.item(1, PickledKind::Integer).integer};
        Storage& storage = storages[key.toByteArray()];
        storage.elementBytes = type.bytes;
        storage.tensors.push_back(name);
    }

    void place(const Storage& storage, qint64 start, qint64 bytes) {
        for (const QString& name : storage.tensors) {
            index[name].storageStart = start;
            index[name].storageBytes = bytes;
        }
    }
};

/// Five pickles (magic, version, system, state dict, storage keys), then a count and the data for each storage.
TensorIndex indexOldLayout(QByteArrayView file) {
    ByteReader bytes(file);
    Unpickler unpickler;
    for (int skipped = 0; skipped < 3; ++skipped)
        unpickler.read(bytes);
    StateDict dict(unpickler.read(bytes));
    const Pickled& keys = unpickler.read(bytes);
    for (std::size_t i = 0; i < keys.items.size(); ++i) {
        const auto storage = dict.storages.extract(keys.item(i, PickledKind::Text).text.toByteArray());
        if (storage.empty())
            throw Error("its table of tensors is damaged");
        const auto count = bytes.number<qint64>();
        const qint64 start = bytes.position();
        const qint64 size = count >= 0 && count <= file.size() ? count * storage.mapped().elementBytes : -1;
        dict.place(storage.mapped(), start, bytes.take(size).size());
    }
    return dict.index;
}

/// A zip archive that stores data.pkl and data/KEY without compression.
TensorIndex indexZipLayout(QByteArrayView file) {
    /// Unlike Torch's own adapter for memory, this one checks its bounds.
    struct Adapter : caffe2::serialize::ReadAdapterInterface {
        explicit Adapter(QByteArrayView bytes) : bytes(bytes) {}
        std::size_t size() const override { return bytes.size(); }
        std::size_t read(std::uint64_t position, void* out, std::size_t count, const char* /*what*/) const override {
            if (position > size() || count > size() - position)
                return 0;
            std::copy_n(bytes.data() + position, count, static_cast<char*>(out));
            return count;
        }
        QByteArrayView bytes;
    };
    try {
        caffe2::serialize::PyTorchStreamReader archive(std::make_shared<Adapter>(file));
        const auto record = [&](const std::string& name) {
            ByteReader bytes(file);
            bytes.take(static_cast<qint64>(archive.getRecordOffset(name)));
            return bytes.take(static_cast<qint64>(archive.getRecordSize(name)));
        };
        ByteReader bytes(record("data.pkl"));
        Unpickler unpickler;
        StateDict dict(unpickler.read(bytes));
        for (const auto& [key, storage] : dict.storages) {
            const QByteArrayView data = record("data/" + key.toStdString());
            dict.place(storage, data.data() - file.data(), data.size());
        }
        return dict.index;
    } catch (const c10::Error&) {
        throw Error("it is cut off or damaged");
    }
}

} // namespace

TensorIndex indexPytorch(QByteArrayView file) {
    return file.startsWith("PK") ? indexZipLayout(file) : indexOldLayout(file);
}

} // namespace beamscope
