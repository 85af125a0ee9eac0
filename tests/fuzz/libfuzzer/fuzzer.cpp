// libFuzzer's entry points: fuzzer CORPUS [FLAGS...]. The corpus folder's name says which reader to run.
#include "../readers.h"
#include "core/common/files.h"
#include "tests/support/test.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>

#include <random>

extern "C" std::size_t LLVMFuzzerMutate(char* data, std::size_t size, std::size_t capacity);

namespace {

beamscope::fuzz::Reader chosenReader;

QJsonValue changedLeaf(const QJsonValue& value, std::minstd_rand& random) {
    static const QJsonArray oddities{-1,         0,           1,     2,      3,    0.5,   255,          65536,
                                     2147483647, 1e18,        1e308, -1e308, true, false, QJsonValue(), QJsonObject(),
                                     "",         QJsonArray()};
    if (value.isString() && random() % 8 != 0) {
        QByteArray bytes = value.toString().toUtf8();
        const qsizetype size = bytes.size();
        bytes.append(32, ' ');
        return QString::fromUtf8(bytes.first(LLVMFuzzerMutate(bytes.data(), size, bytes.size())));
    }
    if (value.isDouble() && random() % 2 == 0)
        return value.toDouble() + static_cast<double>(random() % 9) - 4;
    return oddities[random() % oddities.size()];
}

/// Changes, removes or repeats one value. Changing bytes would seldom leave valid JSON.
QJsonValue changed(const QJsonValue& value, std::minstd_rand& random) {
    const auto action = random() % 24;
    if (QJsonArray array = value.toArray(); !array.isEmpty() && action > 0) {
        const qsizetype index = random() % array.size();
        if (action == 1)
            array.removeAt(index);
        else if (action == 2)
            array.insert(random() % array.size(), array.at(index));
        else
            array[index] = changed(array.at(index), random);
        return array;
    }
    if (QJsonObject object = value.toObject(); !object.isEmpty() && action > 0) {
        const QString key = object.keys().at(random() % object.size());
        if (action == 1)
            object.remove(key);
        else if (action == 2)
            object.insert(changedLeaf(key, random).toString(), object.value(key));
        else
            object.insert(key, changed(object.value(key), random));
        return object;
    }
    return changedLeaf(value, random);
}

} // namespace

extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
    beamscope::test::isolateFromUser();
    const QDir corpus(*argc > 1 ? (*argv)[1] : "");
    const auto readers = beamscope::fuzz::readers();
    if (!readers.contains(corpus.dirName()))
        qFatal("The first argument must be a folder named weights, config, case, lesson, text, format or terms.");
    chosenReader = readers.at(corpus.dirName());
    for (int count = 0; const QByteArray& seed : chosenReader.seeds())
        beamscope::writeFile(corpus.filePath(QString("seed-%1").arg(++count)), seed);
    return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(char* data, std::size_t size, std::size_t capacity, unsigned seed) {
    std::minstd_rand random(seed);
    const QJsonDocument document = QJsonDocument::fromJson(QByteArray(data, size));
    if (!document.isObject() || random() % 10 == 0)
        return LLVMFuzzerMutate(data, size, capacity);
    const QByteArray bytes =
        QJsonDocument(changed(document.object(), random).toObject()).toJson(QJsonDocument::Compact);
    return std::copy_n(bytes.data(), std::min<std::size_t>(bytes.size(), capacity), data) - data;
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    chosenReader.accepts(QByteArray::fromRawData(data, size));
    return 0;
}
