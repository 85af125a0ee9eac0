#include "core/model/checkpoint/pickle.h"
#include "core/model/checkpoint/tensor_index.h"

#include <zip.h>

#include <memory>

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
    const auto require = [](bool holds) {
        if (!holds)
            throw Error("it is cut off or damaged");
    };
    const std::unique_ptr<zip_source_t, void (*)(zip_source_t*)> source(
        zip_source_buffer_create(file.data(), file.size(), 0, nullptr), zip_source_free);
    require(source != nullptr);
    const std::unique_ptr<zip_t, void (*)(zip_t*)> archive(zip_open_from_source(source.get(), ZIP_RDONLY, nullptr),
                                                           zip_discard);
    require(archive != nullptr);
    zip_source_keep(source.get()); // the archive has taken the first reference
    const QByteArray first = zip_get_name(archive.get(), 0, ZIP_FL_ENC_RAW);
    const QByteArray folder = first.left(first.indexOf('/') + 1);

    // libzip does not say where a member lies, but its source stands just behind the byte that was read last.
    const auto member = [&](const QByteArray& name) {
        zip_stat_t stat{};
        require(zip_stat(archive.get(), (folder + name).constData(), ZIP_FL_ENC_RAW, &stat) == 0 &&
                stat.comp_method == ZIP_CM_STORE);
        const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> opened(zip_fopen_index(archive.get(), stat.index, 0),
                                                                       zip_fclose);
        char byte = 0;
        require(opened != nullptr && zip_fread(opened.get(), &byte, 1) == (stat.size > 0 ? 1 : 0));
        ByteReader bytes(file);
        bytes.take(zip_source_tell(source.get()) - 1);
        return bytes.take(static_cast<qint64>(stat.size));
    };
    ByteReader bytes(member("data.pkl"));
    Unpickler unpickler;
    StateDict dict(unpickler.read(bytes));
    for (const auto& [key, storage] : dict.storages) {
        const QByteArrayView data = member("data/" + key);
        dict.place(storage, data.data() - file.data(), data.size());
    }
    return dict.index;
}

} // namespace

TensorIndex indexPytorch(QByteArrayView file) {
    return file.startsWith("PK") ? indexZipLayout(file) : indexOldLayout(file);
}

} // namespace beamscope
