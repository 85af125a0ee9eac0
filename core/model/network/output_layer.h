#pragma once

#include "core/model/network/linear.h"
#include "core/search/step_model.h"

namespace beamscope {

/// The projection onto the vocabulary, fused with the softmax and the choice of the best tokens: logits are made and
/// used a slice at a time, while they are in the cache.
class OutputLayer {
public:
    OutputLayer() = default;
    /// `weight` is [vocabulary, width]. `masked`, if any, is never predicted and has no share in the softmax. The
    /// `unwritten` tokens, in rising order, have their share and are never predicted either.
    OutputLayer(const StoredMatrix& weight, std::vector<float> bias, Token masked, std::vector<Token> unwritten,
                const Compute& compute);

    /// Makes `end` stand for the likeliest of these ways to end, which are in rising order and include it.
    void endAlsoAt(Token end, std::vector<Token> endings);

    int vocabulary() const { return projection_.outputs(); }
    /// Fills in `best` and `asked` of each query, from its row of `hidden`.
    void predict(const Matrix& hidden, std::span<StepQuery> queries) const;

private:
    Linear projection_;
    std::vector<Token> unwritten_;
    std::vector<Token> endings_;
    Token end_ = kNoToken;
    ThreadPool* pool_ = nullptr;
};

} // namespace beamscope
