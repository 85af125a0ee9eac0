#include "core/model/reader/bert.h"

#include <cmath>

namespace beamscope {

Bert::Bert(const NetworkFiles& files) : pool_(files.compute.pool) {
    const Config& config = files.config;
    const int width = config.integer("hidden_size", 1, kMaxWidth);
    const int hidden = config.integer("intermediate_size", 1, 4 * kMaxWidth);
    const int layers = config.integer("num_hidden_layers", 1, kMaxLayers);
    heads_ = config.integer("num_attention_heads", 1, 128);
    headWidth_ = width / heads_;
    if (width % heads_ != 0)
        config.fail("hidden_size must be a multiple of the number of heads");

    const TransformerLoader load{files, width, true, config.epsilon("layer_norm_eps", 1e-12)};
    activation_ = load.activation(config["hidden_act"].toString("gelu"));
    const int positions = config.integer("max_position_embeddings", 16, TransformerStack::kReach);
    const int types = config.integer("type_vocab_size", 1, 16);
    positions_ = load.table({"embeddings.position_embeddings.weight"}, positions);
    const std::vector<float> firstType = load.table({"embeddings.token_type_embeddings.weight"}, types);
    for (std::size_t first = 0; first < positions_.size(); first += width)
        rows::addScaled(std::span(positions_).subspan(first, width), firstType.data());
    embedding_ = load.embedding({"embeddings.word_embeddings.weight"}, config.integer("vocab_size", 4, kMaxVocabulary));
    embeddingNorm_ = load.norm("embeddings.LayerNorm");
    load.requireNo(QString("encoder.layer.%1.output.dense.weight").arg(layers));
    for (int depth = 0; depth < layers; ++depth) {
        files.onLayer(depth, layers);
        const QString at = QString("encoder.layer.%1.").arg(depth);
        const QString self = at + "attention.self.";
        layers_.push_back({.self = {load.norm(at + "attention.output.LayerNorm"),
                                    load.linear({self + "query", self + "key", self + "value"}, width, width),
                                    load.linear({at + "attention.output.dense"}, width, width)},
                           .feedForward = {load.norm(at + "output.LayerNorm"),
                                           load.linear({at + "intermediate.dense"}, hidden, width),
                                           load.linear({at + "output.dense"}, width, hidden)}});
    }
}

Matrix Bert::embed(std::span<const std::vector<Token>> texts) const {
    int count = 0;
    for (const std::vector<Token>& text : texts)
        count += static_cast<int>(text.size());
    Matrix x(count, width());
    for (int row = 0; const std::vector<Token>& text : texts) {
        for (std::size_t position = 0; position < text.size(); ++position, ++row) {
            embedding_.read(text[position], x.data(row));
            rows::addScaled(x[row], &positions_[position * width()]);
        }
    }
    return embeddingNorm_(x);
}

Matrix Bert::attend(const Matrix& projected, std::span<const std::span<float* const>> neighbours) const {
    return attendEach(projected.rows(), width(), pool_, [&](int row, float* out) {
        const rows::Attention attention{.heads = heads_,
                                        .headWidth = headWidth_,
                                        .scale = 1 / std::sqrt(static_cast<float>(headWidth_)),
                                        .positions = neighbours[row],
                                        .offset = width()};
        rows::attend(attention, projected.data(row), spareWeights(attention), out);
    });
}

void Bert::encode(std::span<const std::vector<Token>> texts,
                  const std::function<void(int, const Matrix&)>& afterLayer) const {
    Matrix x = embed(texts);
    std::vector<float*> projections(x.rows());
    std::vector<std::span<float* const>> neighbours;
    for (const std::vector<Token>& text : texts)
        neighbours.insert(neighbours.end(), text.size(),
                          std::span(projections).subspan(neighbours.size(), text.size()));

    const auto finishBlock = [&x](const Block& block, const Matrix& inner) {
        rows::addScaled(x.all(), block.out(inner).data());
        block.norm.applyTo(x.all());
    };
    for (int depth = 0; const TransformerLayer& layer : layers_) {
        const Matrix projected = layer.self.in(x);
        for (int row = 0; row < x.rows(); ++row)
            projections[row] = projected.data(row);
        finishBlock(layer.self, attend(projected, neighbours));

        finishBlock(layer.feedForward, activated(layer.feedForward.in(x), activation_, false, pool_));
        afterLayer(++depth, x);
    }
}

} // namespace beamscope
