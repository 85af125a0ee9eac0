#pragma once

#include "core/model/network/transformer_loader.h"

namespace beamscope {

/// BERT's encoder (Devlin et al. 2019). A text's numbers do not depend on the others of its batch.
class Bert {
public:
    explicit Bert(const NetworkFiles& files);

    int layers() const { return static_cast<int>(layers_.size()); }
    int width() const { return heads_ * headWidth_; }
    int vocabulary() const { return embedding_.rows; }
    int longestText() const { return static_cast<int>(positions_.size()) / width(); }

    /// After each layer, counted from 1, hands over [the tokens of all texts][width].
    void encode(std::span<const std::vector<Token>> texts,
                const std::function<void(int layer, const Matrix& states)>& afterLayer) const;

private:
    Matrix embed(std::span<const std::vector<Token>> texts) const;
    /// `projected` holds each token's query, key and value; `neighbours` the rows that it may attend to.
    Matrix attend(const Matrix& projected, std::span<const std::span<float* const>> neighbours) const;

    Embedding embedding_; ///< four fifths of the weights, of which a text needs a few rows: they stay in the file
    int heads_ = 0;
    int headWidth_ = 0;
    std::vector<float> positions_; ///< [longest text, width], with the embedding of the first token type added
    Norm embeddingNorm_;
    std::vector<TransformerLayer> layers_;
    rows::Activation activation_;
    ThreadPool& pool_;
};

} // namespace beamscope
