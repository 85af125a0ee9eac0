#pragma once

#include "core/model/network/blocks.h"
#include "core/model/network/network.h"

namespace beamscope {

struct TransformerLayer {
    Block self;
    Block source; ///< in the decoder only
    Block feedForward;
};

struct TransformerStack {
    Embedding embedding;
    Embedding positions; ///< learnt ones; with neither these nor `relativeBias`, positions are sines
    Norm embeddingNorm;
    std::vector<TransformerLayer> layers;
    Norm finalNorm;
    int heads = 0;
    int headWidth = 0;
    Matrix relativeBias; ///< [heads][kReach + key − query]

    /// Further than any two positions lie apart.
    static constexpr int kReach = 4096;
    int inner() const { return heads * headWidth; }
};

/// The families differ only in these values.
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
    int firstPosition = 0;
    bool sinesSpanWholeRange = false; ///< the longest wave is exactly 10,000 times the shortest, not a step less
    /// The decoder has a simpler simple recurrent unit (SSRU; Kim et al. 2019) in place of self-attention.
    bool recurrent = false;
    std::vector<Token> start; ///< what the decoder reads before it predicts; kNoToken is a vector of zeros
    Token end = 0;
};

class Transformer : public Network {
public:
    Transformer(TransformerWeights weights, const Compute& compute);

    std::vector<Encoded> encode(std::span<const std::vector<Token>> sources) const override;
    Matrix decode(std::span<DecoderRow> batch) const override;

private:
    /// One position of the decoder.
    struct Step {
        Token input;
        std::span<float* const> states; ///< of all positions so far, this one's last
        bool stateKnown;
        const Encoded* source;
        float* attention; ///< to be filled: [layers × heads][source tokens]
    };

    Matrix decodeSteps(std::span<const Step> steps) const;
    /// Runs the decoder over all of `start` but its last token, which every prefix of a sentence shares.
    void readTargetPrompt(std::span<Encoded> sources) const;
    Matrix attendToPrefix(std::span<const Step> steps, const Matrix& projected, int offset) const;
    static Matrix recur(std::span<const Step> steps, const Matrix& projected, int offset);

    void embedAt(const TransformerStack& stack, Token token, int position, std::span<float> out) const;
    /// x += out(between(in(x))), normalised before or after.
    void apply(const Block& block, Matrix& x, const std::function<Matrix(Matrix)>& between) const;
    void feedForward(const Block& block, Matrix& x) const;
    /// Attention over `positions`, with the bias of a query at `position` among them.
    rows::Attention attentionOver(const TransformerStack& stack, std::span<float* const> positions, int offset,
                                  int position) const;

    TransformerWeights weights_;
    ThreadPool& pool_;
    rows::Storage storage_; ///< of the decoder's keys and values
};

} // namespace beamscope
