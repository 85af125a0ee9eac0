#include "core/training/forward.h"

#include <ATen/TensorOperators.h>
#include <ATen/ops/cat.h>
#include <ATen/ops/dropout.h>
#include <ATen/ops/embedding.h>
#include <ATen/ops/full.h>
#include <ATen/ops/linear.h>
#include <ATen/ops/lstm.h>
#include <ATen/ops/stack.h>
#include <ATen/ops/zeros.h>

namespace beamscope {
namespace {

/// [longest, batch], with −1 past each end.
at::Tensor paddedIds(const ExampleBatch& batch, std::vector<Token> Example::*side) {
    std::int64_t longest = 0;
    for (const Example* example : batch)
        longest = std::max(longest, std::ssize(example->*side));
    at::Tensor ids = at::full({longest, std::ssize(batch)}, -1, at::kLong);
    auto cells = ids.accessor<std::int64_t, 2>();
    for (std::int64_t b = 0; b < std::ssize(batch); ++b)
        for (std::int64_t t = 0; t < std::ssize(batch[b]->*side); ++t)
            cells[t][b] = (batch[b]->*side)[t];
    return ids;
}

struct ForwardPass {
    const LstmShape& shape;
    const NamedTensors& weights;
    double dropout;

    at::Tensor drop(const at::Tensor& x) const { return at::dropout(x, dropout, dropout > 0); }

    at::Tensor embed(const QString& table, const at::Tensor& ids) const {
        return drop(at::embedding(weights.at(table), ids) * shape.embeddingScale());
    }

    /// x is [time, batch, width].
    at::Tensor sweep(const QString& cell, const at::Tensor& x) const {
        const at::Tensor zero = at::zeros({1, x.size(1), shape.width});
        const at::Tensor& bias = weights.at(cell + "bias");
        const std::vector parameters{weights.at(cell + "input"), weights.at(cell + "hidden"), bias,
                                     at::zeros(bias.sizes())};
        return std::get<0>(at::lstm(x, {zero, zero}, parameters, true, 1, 0, true, false, false));
    }

    /// [batch, source, width]
    at::Tensor encode(const at::Tensor& ids) const {
        at::Tensor x = embed("source_embedding", ids);
        for (int layer = 0; layer < shape.layers; ++layer)
            x = x + drop(sweep(LstmShape::encoderCell(layer, false), x) +
                         sweep(LstmShape::encoderCell(layer, true), x.flip(0)).flip(0));
        return x.transpose(0, 1).contiguous();
    }

    /// [time, batch, width], from the tokens before each one.
    at::Tensor decode(const at::Tensor& memory, const at::Tensor& previous) const {
        const at::Tensor keys = at::linear(memory, weights.at("attention.key"));
        std::vector<at::Tensor> cellWeights;
        for (int layer = 0; layer < shape.layers; ++layer) {
            const QString cell = LstmShape::decoderCell(layer);
            cellWeights.push_back(at::cat({weights.at(cell + "input"), weights.at(cell + "hidden")}, 1));
        }
        std::vector hidden(shape.layers, at::zeros({memory.size(0), shape.width}));
        std::vector cells = hidden;
        at::Tensor output = memory.mean(1);
        std::vector<at::Tensor> outputs;
        for (const at::Tensor& token : embed("target_embedding", previous).unbind(0)) {
            at::Tensor x = at::cat({token, output}, 1);
            for (int layer = 0; layer < shape.layers; ++layer) {
                const auto gates = at::linear(at::cat({x, hidden[layer]}, 1), cellWeights[layer],
                                              weights.at(LstmShape::decoderCell(layer) + "bias"))
                                       .chunk(4, 1);
                cells[layer] = gates[1].sigmoid() * cells[layer] + gates[0].sigmoid() * tanhOf(gates[2]);
                hidden[layer] = gates[3].sigmoid() * tanhOf(cells[layer]);
                x = layer == 0 ? hidden[layer] : x + drop(hidden[layer]);
            }
            const at::Tensor query = at::linear(x, weights.at("attention.query")).unsqueeze(1);
            const at::Tensor energies = tanhOf(keys + query).matmul(weights.at("attention.energy")[0]);
            const at::Tensor context = (energies.softmax(1).unsqueeze(2) * memory).sum(1);
            output = drop(tanhOf(at::linear(at::cat({x, context}, 1), weights.at("output"))));
            outputs.push_back(output);
        }
        return at::stack(outputs);
    }

    /// Torch's sigmoid is several times quicker than its tanh.
    static at::Tensor tanhOf(const at::Tensor& x) { return (x * 2).sigmoid_().mul(2).sub_(1); }
};

} // namespace

NamedTensors initialWeights(const LstmShape& shape) {
    NamedTensors weights;
    for (const auto& [name, sizes] : shape.tensors()) {
        at::Tensor& tensor = weights[name] = at::zeros(sizes);
        if (sizes.size() == 2)
            tensor.normal_(0, 1 / std::sqrt(static_cast<double>(sizes[1])));
        else if (name.endsWith(".bias"))
            tensor.slice(0, shape.width, 2 * shape.width).fill_(1); // forget gates start open
    }
    return weights;
}

Predictions predict(const LstmShape& shape, const NamedTensors& weights, const ExampleBatch& batch, double dropout) {
    const ForwardPass pass{shape, weights, dropout};
    const at::Tensor targets = paddedIds(batch, &Example::target);
    const at::Tensor start = at::full({1, targets.size(1)}, LstmShape::kEnd, at::kLong);
    const at::Tensor previous = at::cat({start, targets.slice(0, 0, -1).clamp_min(0)});
    const at::Tensor outputs = pass.decode(pass.encode(paddedIds(batch, &Example::source)), previous);
    const at::Tensor real = targets.flatten().ge(0).nonzero().squeeze(1);
    return {at::linear(outputs.flatten(0, 1).index_select(0, real), weights.at("target_embedding"),
                       weights.at("logit_bias")),
            targets.flatten().index_select(0, real)};
}

} // namespace beamscope
