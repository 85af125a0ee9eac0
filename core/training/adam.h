#pragma once

#include "core/training/tensors.h"

namespace beamscope {

/// Adam with decoupled weight decay and clipped gradients. Its whole state is named tensors, so it can be saved.
class Adam {
public:
    explicit Adam(const NamedTensors& weights);

    /// Applies the weights' gradients, and clears them.
    void update(double learningRate);
    /// The weights, both moments and the count of updates. Writing to these tensors restores a state.
    const NamedTensors& state() const { return state_; }

private:
    NamedTensors state_;
    std::vector<at::Tensor> weights_, means_, squares_;
};

} // namespace beamscope
