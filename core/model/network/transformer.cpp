#include "core/model/network/transformer.h"

#include "core/common/error.h"

#include <cmath>

namespace beamscope {
namespace {

/// For attention weights that nobody reads.
float* spareWeights(const rows::Attention& attention) {
    thread_local std::vector<float> spare;
    spare.resize(std::max(spare.size(), attention.heads * attention.positions.size()));
    return spare.data();
}

/// Marian's positions: sines in the first half, cosines in the second.
void addSines(int position, std::span<float> x) {
    const std::size_t half = x.size() / 2;
    const double ratio = std::pow(1e-4, 1.0 / static_cast<double>(half));
    double angle = position;
    for (std::size_t i = 0; i < half; ++i, angle *= ratio) {
        x[i] += std::sin(static_cast<float>(angle));
        x[half + i] += std::cos(static_cast<float>(angle));
    }
}

} // namespace

Matrix Norm::operator()(const Matrix& x) const {
    if (!weight.defined())
        return x.slice(0, x.rows());
    Matrix result(x.rows(), x.width());
    const float* shift = bias.defined() ? bias.const_data_ptr<float>() : nullptr;
    for (int row = 0; row < x.rows(); ++row)
        rows::normalise(x[row], weight.const_data_ptr<float>(), shift, epsilon, result.data(row));
    return result;
}

Transformer::Transformer(TransformerWeights weights, ThreadPool& pool) : weights_(std::move(weights)), pool_(pool) {
    const TransformerStack& decoder = weights_.decoder;
    traits_ = {.layers = static_cast<int>(decoder.layers.size()),
               .heads = decoder.heads,
               .stateSize = decoder.layers.size() * 2 * decoder.inner(),
               .sourceVocabulary = static_cast<int>(weights_.encoder.embedding.size(0)),
               .end = weights_.end};
    output_ = std::move(weights_.output);
}

std::vector<Encoded> Transformer::encode(std::span<const std::vector<Token>> sources) const {
    const TransformerStack& stack = weights_.encoder;
    struct Place {
        int first; ///< the row of its sentence's first token
        int length;
    };
    std::vector<Place> places;
    for (const std::vector<Token>& source : sources)
        places.insert(places.end(), source.size(), {static_cast<int>(places.size()), static_cast<int>(source.size())});
    Matrix x(static_cast<int>(places.size()), static_cast<int>(stack.embedding.size(1)));
    for (int row = 0; const std::vector<Token>& source : sources)
        for (int position = 0; position < source.size(); ++position)
            embedAt(stack, source[position], position, x[row++]);

    for (const TransformerLayer& layer : stack.layers) {
        apply(layer.self, x, [&](Matrix projected) {
            std::vector<float*> positions(x.rows());
            for (int row = 0; row < x.rows(); ++row)
                positions[row] = projected.data(row);
            return attendEach(stack, x.rows(), [&](int row, float* out) {
                const auto [first, length] = places[row];
                const rows::Attention attention =
                    attentionOver(stack, std::span(positions).subspan(first, length), stack.inner(), row - first);
                rows::attend(attention, projected.data(row), spareWeights(attention), out);
            });
        });
        apply(layer.feedForward, x, [this](Matrix inner) { return feedForward(std::move(inner)); });
    }

    const Matrix memory = weights_.sourceKeysAndValues(stack.finalNorm(x));
    const TransformerStack& decoder = weights_.decoder;
    std::vector<Encoded> results;
    for (int first = 0; first < x.rows(); first += places[first].length) {
        Encoded& encoded =
            results.emplace_back(memory.slice(first, places[first].length), traits_.layers * traits_.heads);
        for (int head = 0; head < encoded.valueNorms.rows(); ++head) {
            const int offset = (head / decoder.heads + 1) * decoder.inner() + head * decoder.headWidth;
            for (int position = 0; position < encoded.memory.rows(); ++position) {
                const std::span<const float> value = encoded.memory[position].subspan(offset, decoder.headWidth);
                encoded.valueNorms[head][position] = std::sqrt(rows::dot(value, value.data()));
            }
        }
    }
    return results;
}

Matrix Transformer::decode(std::span<DecoderRow> batch) const {
    const TransformerStack& stack = weights_.decoder;
    const auto count = static_cast<int>(batch.size());
    const auto positionOf = [&batch](int row) { return static_cast<int>(batch[row].query->states.size()) - 1; };
    Matrix x(count, static_cast<int>(stack.embedding.size(1)));
    for (int row = 0; row < count; ++row)
        embedAt(stack, positionOf(row) == 0 ? weights_.start : batch[row].query->last(), positionOf(row), x[row]);

    for (int depth = 0; depth < traits_.layers; ++depth) {
        const TransformerLayer& layer = stack.layers[depth];
        const int offset = depth * 2 * stack.inner(); // of this layer's keys and values, in a state and in the memory
        apply(layer.self, x, [&](Matrix projected) {
            return attendEach(stack, count, [&](int row, float* out) {
                const StepQuery& query = *batch[row].query;
                if (!query.stateKnown)
                    std::ranges::copy(projected[row].subspan(stack.inner()), query.states.back() + offset);
                const rows::Attention attention = attentionOver(stack, query.states, offset, positionOf(row));
                rows::attend(attention, projected.data(row), spareWeights(attention), out);
            });
        });
        apply(layer.source, x, [&](Matrix queries) {
            return attendEach(stack, count, [&](int row, float* out) {
                rows::Attention attention = attentionOver(stack, batch[row].source->positions, offset, 0);
                attention.bias = nullptr;
                rows::attend(attention, queries.data(row), batch[row].attention.data(depth * stack.heads), out);
            });
        });
        apply(layer.feedForward, x, [this](Matrix inner) { return feedForward(std::move(inner)); });
    }
    return stack.finalNorm(x);
}

void Transformer::embedAt(const TransformerStack& stack, Token token, int position, std::span<float> out) const {
    if (position >= TransformerStack::kReach)
        throw Error(QString("A translation may have at most %1 pieces.").arg(TransformerStack::kReach));
    embed(stack.embedding, token, weights_.embeddingScale, out.data());
    if (stack.relativeBias.size() == 0)
        addSines(position, out);
}

void Transformer::apply(const Block& block, Matrix& x, const std::function<Matrix(Matrix)>& between) const {
    const Matrix change = block.out(between(weights_.normFirst ? block.in(block.norm(x)) : block.in(x)));
    rows::addScaled(x.all(), change.data());
    if (!weights_.normFirst)
        x = block.norm(x);
}

Matrix Transformer::feedForward(Matrix inner) const {
    if (!weights_.gated) {
        pool_.forRanges(inner.rows(), pool_.available(), [&](int begin, int end) {
            rows::activate({inner.data(begin), inner.data(end)}, weights_.activation);
        });
        return inner;
    }
    Matrix gated(inner.rows(), inner.width() / 2);
    for (int row = 0; row < inner.rows(); ++row) {
        std::copy_n(inner.data(row), gated.width(), gated.data(row));
        rows::activate(gated[row], weights_.activation);
        rows::multiply(gated[row], inner.data(row) + gated.width());
    }
    return gated;
}

rows::Attention Transformer::attentionOver(const TransformerStack& stack, std::span<float* const> positions, int offset,
                                           int position) const {
    const Matrix& bias = stack.relativeBias;
    return {.heads = stack.heads,
            .headWidth = stack.headWidth,
            .scale = weights_.scaledAttention ? 1 / std::sqrt(static_cast<float>(stack.headWidth)) : 1,
            .positions = positions,
            .offset = offset,
            .bias = bias.size() == 0 ? nullptr : bias.data() + TransformerStack::kReach - position,
            .biasStride = bias.width()};
}

Matrix Transformer::attendEach(const TransformerStack& stack, int count,
                               const std::function<void(int, float*)>& attend) const {
    Matrix result(count, stack.inner());
    pool_.forRanges(count, pool_.available(), [&](int begin, int end) {
        for (int row = begin; row < end; ++row)
            attend(row, result.data(row));
    });
    return result;
}

} // namespace beamscope
