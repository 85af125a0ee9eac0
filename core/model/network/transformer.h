#pragma once

#include "core/model/kernels/rows.h"
#include "core/model/network/network.h"

namespace beamscope {

struct Norm {
    at::Tensor weight; ///< undefined for no normalisation
    at::Tensor bias;   ///< undefined for the root-mean-square form
    float epsilon = 0;

    Matrix operator()(const Matrix& x) const;
};

/// One residual block: in, something between, out.
struct Block {
    Norm norm;
    Linear in; ///< query, key and value; the query alone on the source; or the feed-forward layer and its gate
    Linear out;
};

struct TransformerLayer {
    Block self;
    Block source; ///< in the decoder only
    Block feedForward;
};

struct TransformerStack {
    at::Tensor embedding; ///< [vocabulary, width]
    std::vector<TransformerLayer> layers;
    Norm finalNorm;
    int heads = 0;
    int headWidth = 0;
    Matrix relativeBias; ///< [heads][kReach + key − query]; empty if positions are sines instead

    /// Further than any two positions lie apart.
    static constexpr int kReach = 4096;
    int inner() const { return heads * headWidth; }
};

/// T5 and Marian differ only in these values.
struct TransformerWeights {
    TransformerStack encoder;
    TransformerStack decoder;
    Linear sourceKeysAndValues; ///< of all decoder layers
    OutputLayer output;
    bool normFirst = false; ///< before each block, not after it
    bool gated = false;
    rows::Activation activation = rows::Activation::Relu;
    float embeddingScale = 1;
    bool scaledAttention = true;
    Token start = 0;
    Token end = 0;
};

class Transformer : public Network {
public:
    Transformer(TransformerWeights weights, ThreadPool& pool);

    std::vector<Encoded> encode(std::span<const std::vector<Token>> sources) const override;
    Matrix decode(std::span<DecoderRow> batch) const override;

private:
    void embedAt(const TransformerStack& stack, Token token, int position, std::span<float> out) const;
    /// x += out(between(in(x))), normalised before or after.
    void apply(const Block& block, Matrix& x, const std::function<Matrix(Matrix)>& between) const;
    Matrix feedForward(Matrix inner) const;
    /// Attention over `positions`, with the bias of a query at `position` among them.
    rows::Attention attentionOver(const TransformerStack& stack, std::span<float* const> positions, int offset,
                                  int position) const;
    /// Runs attend(row, out) for each row, on all threads.
    Matrix attendEach(const TransformerStack& stack, int count, const std::function<void(int, float*)>& attend) const;

    TransformerWeights weights_;
    ThreadPool& pool_;
};

} // namespace beamscope
