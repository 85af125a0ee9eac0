#include "core/training/adam.h"

#include <ATen/ops/_fused_adamw.h>
#include <ATen/ops/zeros.h>
#include <c10/core/GradMode.h>

#include <cmath>

namespace beamscope {

Adam::Adam(const NamedTensors& weights) : state_(weights) {
    state_["adam.updates"] = at::zeros({1});
    for (const auto& [name, weight] : weights) {
        weights_.push_back(weight);
        means_.push_back(state_["adam.mean." + name] = at::zeros(weight.sizes()));
        squares_.push_back(state_["adam.square." + name] = at::zeros(weight.sizes()));
    }
}

void Adam::update(double learningRate) {
    const c10::NoGradGuard noGradients;
    std::vector<at::Tensor> gradients;
    double squaredNorm = 0;
    for (at::Tensor& weight : weights_) {
        const at::Tensor flat = gradients.emplace_back(std::exchange(weight.mutable_grad(), {}).contiguous()).flatten();
        squaredNorm += flat.dot(flat).item<double>();
    }
    if (squaredNorm > 1)
        for (at::Tensor& gradient : gradients)
            gradient.div_(std::sqrt(squaredNorm));
    const std::vector updates(weights_.size(), state_["adam.updates"].add_(1));
    at::_fused_adamw_(weights_, gradients, means_, squares_, {}, updates, learningRate, /*beta1=*/0.9, /*beta2=*/0.98,
                      /*weight_decay=*/0.1, /*eps=*/1e-8, /*amsgrad=*/false, /*maximize=*/false);
}

} // namespace beamscope
