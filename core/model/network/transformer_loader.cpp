#include "core/model/network/transformer_loader.h"

#include <ATen/ops/cat.h>

namespace beamscope {

Linear TransformerLoader::linear(const QStringList& names, int outputs, int inputs) const {
    const auto stacked = [&](const char* part, at::IntArrayRef shape) {
        std::vector<at::Tensor> tensors;
        for (const QString& name : names)
            tensors.push_back(files.weights.tensor(name + part, shape));
        return tensors.size() == 1 ? tensors.front() : at::cat(tensors);
    };
    return {stacked(".weight", {outputs, inputs}), biased ? stacked(".bias", {outputs}) : at::Tensor(), files.compute};
}

Norm TransformerLoader::norm(const QString& name) const {
    return {files.weights.tensor(name + ".weight", {width}),
            biased ? files.weights.tensor(name + ".bias", {width}) : at::Tensor(), epsilon};
}

rows::Activation TransformerLoader::activation(const QString& name) const {
    using enum rows::Activation;
    static const std::map<QString, rows::Activation> known{
        {"relu", Relu}, {"gelu", Gelu}, {"gelu_new", GeluTanh}, {"swish", Swish}, {"silu", Swish}};
    if (!known.contains(name))
        files.config.fail(QString("the activation \"%1\" is not supported").arg(name));
    return known.at(name);
}

at::Tensor TransformerLoader::table(const QStringList& names, int rows) const {
    const auto found = std::ranges::find_if(names, [this](const QString& name) { return files.weights.has(name); });
    return files.weights.tensor(found == names.end() ? names.front() : *found, {rows, width});
}

void TransformerLoader::requireNo(const QString& name) const {
    if (files.weights.has(name))
        files.config.fail("the weights have more layers than it says");
}

void TransformerLoader::finish(TransformerWeights& weights, const at::Tensor& projection,
                               const at::Tensor& bias) const {
    const auto rows = static_cast<int>(projection.size(0));
    const int pieces = std::min(files.targetPieces, rows);
    const Token pad = files.config.integer("pad_token_id", 0, rows - 1, 0);
    weights.start = files.config.integer("decoder_start_token_id", 0, rows - 1, pad);
    weights.end = files.config.integer("eos_token_id", 0,
                                       std::min(pieces, static_cast<int>(weights.encoder.embedding.size(0))) - 1);
    if (weights.end == pad)
        files.config.fail("eos_token_id must differ from pad_token_id");
    weights.output = OutputLayer(projection.slice(0, 0, pieces), bias.defined() ? bias.slice(0, 0, pieces) : bias, pad,
                                 files.compute);
}

} // namespace beamscope
