#include "core/model/network/transformer.h"

#include "core/common/error.h"

#include <cmath>

namespace beamscope {
namespace {

/// Sines in the first half, cosines in the second.
void addSines(int position, bool spanWholeRange, std::span<float> x) {
    const std::size_t half = x.size() / 2;
    const double ratio = std::pow(1e-4, 1.0 / static_cast<double>(spanWholeRange ? half - 1 : half));
    double angle = position;
    for (std::size_t i = 0; i < half; ++i, angle *= ratio) {
        x[i] += std::sin(static_cast<float>(angle));
        x[half + i] += std::cos(static_cast<float>(angle));
    }
}

} // namespace

Transformer::Transformer(TransformerWeights weights, const Compute& compute)
    : weights_(std::move(weights)), pool_(compute.pool), storage_(compute.storage()) {
    const TransformerStack& decoder = weights_.decoder;
    const std::size_t cells = decoder.layers.size() * decoder.inner();
    traits_ = {.layers = static_cast<int>(decoder.layers.size()),
               .heads = decoder.heads,
               .stateSize = weights_.recurrent ? cells : rows::floatsFor(2 * cells, storage_),
               .sourceVocabulary = weights_.encoder.embedding.rows,
               .targetVocabulary = decoder.embedding.rows,
               .end = weights_.end,
               .takesChains = true};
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
    Matrix x(static_cast<int>(places.size()), stack.embedding.width);
    for (int row = 0; const std::vector<Token>& source : sources)
        for (int position = 0; position < source.size(); ++position)
            embedAt(stack, source[position], position, x[row++]);
    stack.embeddingNorm.applyTo(x.all());

    for (const TransformerLayer& layer : stack.layers) {
        apply(layer.self, x, [&](Matrix projected) {
            std::vector<float*> positions(x.rows());
            for (int row = 0; row < x.rows(); ++row)
                positions[row] = projected.data(row);
            return attendEach(x.rows(), stack.inner(), pool_, [&](int row, float* out) {
                const auto [first, length] = places[row];
                const rows::Attention attention =
                    attentionOver(stack, std::span(positions).subspan(first, length), stack.inner(), row - first);
                rows::attend(attention, projected.data(row), spareWeights(attention), out);
            });
        });
        feedForward(layer.feedForward, x);
    }

    const Matrix memory = weights_.sourceKeysAndValues(stack.finalNorm(x));
    const TransformerStack& decoder = weights_.decoder;
    std::vector<Encoded> results;
    for (int first = 0; first < x.rows(); first += places[first].length) {
        const auto kept = static_cast<int>(rows::floatsFor(memory.width(), storage_));
        Encoded& encoded = results.emplace_back(Matrix(places[first].length, kept), traits_.layers * traits_.heads);
        for (int position = 0; position < encoded.memory.rows(); ++position) {
            rows::store(memory[first + position], encoded.positions[position], 0, storage_);
            for (int head = 0; head < encoded.valueNorms.rows(); ++head) {
                const int offset = (head / decoder.heads + 1) * decoder.inner() + head * decoder.headWidth;
                const std::span<const float> value = memory[first + position].subspan(offset, decoder.headWidth);
                encoded.valueNorms[head][position] = std::sqrt(rows::dot(value, value.data()));
            }
        }
    }
    readTargetPrompt(results);
    return results;
}

void Transformer::readTargetPrompt(std::span<Encoded> sources) const {
    const int length = static_cast<int>(weights_.start.size()) - 1;
    for (Encoded& source : sources) {
        source.promptStates = Matrix(length, static_cast<int>(traits_.stateSize));
        std::vector<float*> states;
        for (int position = 0; position < length; ++position) {
            states.push_back(source.promptStates.data(position));
            const Matrix unread(traits_.layers * traits_.heads, source.memory.rows());
            const Step step{weights_.start[position], states, false, &source, unread.data()};
            decodeSteps({&step, 1});
        }
    }
}

Matrix Transformer::decode(std::span<DecoderRow> batch) const {
    std::vector<Step> steps;
    std::vector<std::vector<float*>> withPrompt;
    for (const auto& [query, source, attention, unused] : batch) {
        const Token input = query->prefix.empty() ? weights_.start.back() : query->last();
        steps.push_back({input, query->states, query->stateKnown, source, attention.data()});
        if (source->promptStates.rows() == 0)
            continue;
        std::vector<float*>& states = withPrompt.emplace_back();
        for (int position = 0; position < source->promptStates.rows(); ++position)
            states.push_back(source->promptStates.data(position));
        states.insert(states.end(), query->states.begin(), query->states.end());
        steps.back().states = states;
    }
    return decodeSteps(steps);
}

Matrix Transformer::decodeSteps(std::span<const Step> steps) const {
    const TransformerStack& stack = weights_.decoder;
    Matrix x(static_cast<int>(steps.size()), stack.embedding.width);
    for (int row = 0; row < x.rows(); ++row)
        embedAt(stack, steps[row].input, static_cast<int>(steps[row].states.size()) - 1, x[row]);
    stack.embeddingNorm.applyTo(x.all());

    for (int depth = 0; depth < traits_.layers; ++depth) {
        const TransformerLayer& layer = stack.layers[depth];
        const int offset = depth * 2 * stack.inner(); // of this layer's keys and values, in a state and in the memory
        apply(layer.self, x, [&](Matrix projected) {
            return weights_.recurrent ? recur(steps, projected, depth * stack.inner())
                                      : attendToPrefix(steps, projected, offset);
        });
        apply(layer.source, x, [&](Matrix queries) {
            return attendEach(x.rows(), stack.inner(), pool_, [&](int row, float* out) {
                rows::Attention attention = attentionOver(stack, steps[row].source->positions, offset, 0);
                attention.bias = nullptr;
                float* weights = steps[row].attention + depth * stack.heads * attention.positions.size();
                rows::attend(attention, queries.data(row), weights, out);
            });
        });
        feedForward(layer.feedForward, x);
    }
    return stack.finalNorm(x);
}

Matrix Transformer::attendToPrefix(std::span<const Step> steps, const Matrix& projected, int offset) const {
    const TransformerStack& stack = weights_.decoder;
    // All rows keep their keys before any attends, since a row may follow another of the batch.
    for (int row = 0; row < projected.rows(); ++row)
        if (!steps[row].stateKnown)
            rows::store(projected[row].subspan(stack.inner()), steps[row].states.back(), offset, storage_);
    return attendEach(projected.rows(), stack.inner(), pool_, [&](int row, float* out) {
        const std::span<float* const> states = steps[row].states;
        const rows::Attention attention = attentionOver(stack, states, offset, static_cast<int>(states.size()) - 1);
        rows::attend(attention, projected.data(row), spareWeights(attention), out);
    });
}

/// A row of `projected` holds x W, then x Wf + bf, whose sigmoid is f. The cell is f ⊙ (the one before) + (1 − f) ⊙ x
/// W.
Matrix Transformer::recur(std::span<const Step> steps, const Matrix& projected, int offset) {
    Matrix cells(projected.rows(), projected.width() / 2);
    for (int row = 0; row < cells.rows(); ++row) {
        const std::span<float* const> states = steps[row].states;
        const std::span<float> cell = cells[row];
        const std::span<float> forget = projected[row].subspan(cells.width());
        rows::activate(forget, rows::Activation::Sigmoid);
        std::ranges::fill(cell, 0.0F);
        if (states.size() > 1)
            std::copy_n(states[states.size() - 2] + offset, cell.size(), cell.data());
        rows::addScaled(cell, projected.data(row), -1);
        rows::multiply(cell, forget.data());
        rows::addScaled(cell, projected.data(row));
        if (!steps[row].stateKnown)
            std::ranges::copy(cell, states.back() + offset);
        rows::activate(cell, rows::Activation::Relu);
    }
    return cells;
}

void Transformer::embedAt(const TransformerStack& stack, Token token, int position, std::span<float> out) const {
    const int place = weights_.firstPosition + position;
    const int places = stack.positions.rows > 0 ? stack.positions.rows : TransformerStack::kReach;
    if (place >= places)
        throw Error(QString("This model takes at most %1 pieces in a text or its translation.")
                        .arg(places - weights_.firstPosition));
    if (token == kNoToken)
        std::ranges::fill(out, 0.0F);
    else
        stack.embedding.read(token, out.data());
    for (float& value : out)
        value *= weights_.embeddingScale;
    if (stack.positions.rows > 0) {
        const Matrix learnt(1, stack.positions.width);
        stack.positions.read(place, learnt.data());
        rows::addScaled(out, learnt.data());
    } else if (stack.relativeBias.size() == 0) {
        addSines(place, weights_.sinesSpanWholeRange, out);
    }
}

void Transformer::apply(const Block& block, Matrix& x, const std::function<Matrix(Matrix)>& between) const {
    Matrix change = between(weights_.normFirst ? block.in(block.norm(x)) : block.in(x));
    if (block.out.outputs() > 0)
        change = block.out(change);
    rows::addScaled(x.all(), change.data());
    if (!weights_.normFirst)
        block.norm.applyTo(x.all());
}

void Transformer::feedForward(const Block& block, Matrix& x) const {
    apply(block, x,
          [this](Matrix inner) { return activated(std::move(inner), weights_.activation, weights_.gated, pool_); });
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
            .biasStride = bias.width(),
            .storage = &stack == &weights_.decoder ? storage_ : rows::Storage::Floats};
}

} // namespace beamscope
