#include "core/model/network/transformer_loader.h"

namespace beamscope {
namespace {

std::vector<float> stackedAlike(const Checkpoint& weights, const QStringList& names, const Shape& shape) {
    std::vector<std::pair<QString, Shape>> tensors;
    for (const QString& name : names)
        tensors.emplace_back(name, shape);
    return weights.stacked(tensors);
}

} // namespace

Linear TransformerLoader::linear(const QStringList& names, int outputs, int inputs) const {
    const auto parts = [&names](const char* suffix) {
        QStringList full = names;
        for (QString& name : full)
            name += suffix;
        return full;
    };
    return {matrices(parts(".weight"), outputs, inputs),
            biased ? vectors(parts(".bias"), outputs) : std::vector<float>(), files.compute};
}

Linear TransformerLoader::linear(const std::vector<std::pair<QString, int>>& namesAndOutputs, int inputs) const {
    StoredMatrix weight{.outputs = 0, .inputs = inputs};
    std::vector<std::pair<QString, Shape>> parts;
    std::vector<std::pair<QString, Shape>> biases;
    for (const auto& [name, outputs] : namesAndOutputs) {
        weight.name += name + '+';
        weight.outputs += outputs;
        parts.emplace_back(name + ".weight", Shape{outputs, inputs});
        if (files.weights.has(name + ".bias"))
            biases.emplace_back(name + ".bias", Shape{outputs});
    }
    weight.read = [&] { return files.weights.stacked(parts); };
    if (!biases.empty() && biases.size() != namesAndOutputs.size())
        files.config.fail("the weights lack a bias of " + namesAndOutputs.front().first);
    return {weight, files.weights.stacked(biases), files.compute};
}

StoredMatrix TransformerLoader::matrices(const QStringList& names, int outputs, int inputs) const {
    return {names.join('+'), outputs * static_cast<int>(names.size()), inputs, [=, &weights = files.weights] {
                return stackedAlike(weights, names, {outputs, inputs});
            }};
}

std::vector<float> TransformerLoader::vectors(const QStringList& names, int size) const {
    return stackedAlike(files.weights, names, {size});
}

Norm TransformerLoader::norm(const QString& name) const {
    return {files.weights.tensor(name + ".weight", {width}),
            biased ? files.weights.tensor(name + ".bias", {width}) : std::vector<float>(), epsilon};
}

rows::Activation TransformerLoader::activation(const QString& name) const {
    using enum rows::Activation;
    static const std::map<QString, rows::Activation> known{{"relu", Relu},         {"gelu", Gelu},
                                                           {"gelu_new", GeluTanh}, {"gelu_pytorch_tanh", GeluTanh},
                                                           {"swish", Swish},       {"silu", Swish}};
    if (!known.contains(name))
        files.config.fail(QString("the activation \"%1\" is not supported").arg(name));
    return known.at(name);
}

QString TransformerLoader::firstOf(const QStringList& names) const {
    const auto found = std::ranges::find_if(names, [this](const QString& name) { return files.weights.has(name); });
    return found == names.end() ? names.front() : *found;
}

std::vector<float> TransformerLoader::table(const QStringList& names, int rows) const {
    return files.weights.tensor(firstOf(names), {rows, width});
}

Embedding TransformerLoader::embedding(const QStringList& names, int rows) const {
    return {rows, width, files.weights.rows(firstOf(names), rows, width)};
}

void TransformerLoader::requireNo(const QString& name) const {
    if (files.weights.has(name))
        files.config.fail("the weights have more layers than it says");
}

OutputLayer TransformerLoader::output(const QStringList& names, int rows, int scored, std::vector<float> bias,
                                      Token masked) const {
    const int count = std::clamp(scored, 1, rows);
    std::vector<Token> unwritten;
    for (Token token = 0; token < count; ++token)
        if (!files.languages->target.isWritten(token))
            unwritten.push_back(token);
    const StoredMatrix weight{firstOf(names), count, width, [&] {
                                  std::vector<float> values = table(names, rows);
                                  values.resize(static_cast<std::size_t>(count) * width);
                                  return values;
                              }};
    return {weight, std::move(bias), masked, std::move(unwritten), files.compute};
}

Token TransformerLoader::readSpecialTokens(TransformerWeights& weights) const {
    const int rows = weights.decoder.embedding.rows;
    const Token pad = files.config.integer("pad_token_id", 0, rows - 1, 0);
    weights.start = files.languages->targetPrompt;
    weights.start.insert(weights.start.begin(), files.config.integer("decoder_start_token_id", 0, rows - 1, pad));
    weights.end = files.config.integer(
        "eos_token_id", 0, std::min({files.languages->target.size(), rows, weights.encoder.embedding.rows}) - 1);
    if (weights.end == pad)
        files.config.fail("eos_token_id must differ from pad_token_id");
    return pad;
}

} // namespace beamscope
