#pragma once

#include "core/model/network/linear.h"
#include "core/search/step_model.h"

namespace beamscope {

/// The projection onto the vocabulary, fused with the softmax and the choice of the best tokens: logits are made and
/// used a slice at a time, while they are in the cache.
class OutputLayer {
public:
    OutputLayer() = default;
    /// `weight` is [vocabulary, width]. `masked`, if any, is never predicted and has no share in the softmax.
    OutputLayer(const at::Tensor& weight, const at::Tensor& bias, Token masked, const Compute& compute);

    int vocabulary() const { return projection_.outputs(); }
    /// Fills in `best` and `asked` of each query, from its row of `hidden`.
    void predict(const Matrix& hidden, std::span<StepQuery> queries) const;

private:
    Linear projection_;
    ThreadPool* pool_ = nullptr;
};

} // namespace beamscope
