#include "core/model/checkpoint/tensor_index.h"
#include "core/model/model.h"
#include "core/search/decoding.h"
#include "readers.h"
#include "tests/support/model_copy.h"

#include <QJsonDocument>

namespace beamscope::fuzz {
namespace {

const test::ModelCopy& copyOf(const QString& name) {
    static std::map<QString, test::ModelCopy> copies;
    return copies.try_emplace(name, test::tinyModel(name)).first->second;
}

void loadAndSearch(const QString& folder) {
    const auto model = Model::load(folder, {.threads = 1});
    const Trace trace = search(model->prepare("old dog.", {}).tree, {.beam = 2, .maxLength = 2});
    require(model->join(trace.winner().tokens).pieces.size() == trace.winner().tokens.size(), "one piece a token");
}

QByteArrayList weightsSeeds() {
    return {readFile(test::tinyModel("flan/model.safetensors")), readFile(test::tinyModel("marian/pytorch_model.bin")),
            readFile(test::tinyModel("marian-separate/pytorch_model.bin"))};
}

void readWeights(const QByteArray& input) {
    const bool zipped = input.startsWith("PK");
    const bool pickled = zipped || input.startsWith("\x80\x02");
    // First from the heap, where a sanitizer sees a read past the end; a model's file is mapped.
    for (const auto& [name, place] : pickled ? indexPytorch(input) : indexSafetensors(input))
        require(place.storageStart >= 0 && place.storageBytes >= 0 &&
                    place.storageStart + place.storageBytes <= input.size(),
                "a tensor lies within its file");
    const test::ModelCopy& copy = copyOf(zipped ? "marian-separate" : pickled ? "marian" : "flan");
    copy.write(pickled ? "pytorch_model.bin" : "model.safetensors", input);
    loadAndSearch(copy.path());
}

QStringList jsonFilesOf(const QString& model) {
    return QDir(test::tinyModel(model)).entryList({"*.json"});
}

/// Each is one object with a model's name and all its JSON files.
QByteArrayList configSeeds() {
    QByteArrayList seeds;
    for (const QString& model : test::kTinyModels) {
        QJsonObject files{{"model", model}};
        for (const QString& file : jsonFilesOf(model))
            files[file] = readJson(test::tinyModel(model + '/' + file));
        seeds << QJsonDocument(files).toJson(QJsonDocument::Compact);
    }
    return seeds;
}

void readConfig(const QByteArray& input) {
    const QJsonObject files = readJson(fileHolding(input));
    const QString model = test::kTinyModels.value(test::kTinyModels.indexOf(files["model"].toString()), "t5");
    const test::ModelCopy& copy = copyOf(model + '/'); // not the copy whose weights are changed
    for (const QString& file : jsonFilesOf(model))
        copy.write(file, QJsonDocument(files[file].toObject()).toJson());
    loadAndSearch(copy.path());
}

} // namespace

Reader weightsReader() {
    return {weightsSeeds, readWeights};
}

Reader configReader() {
    return {configSeeds, readConfig};
}

} // namespace beamscope::fuzz
