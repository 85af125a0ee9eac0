#pragma once

#include "core/model/network/lstm_shape.h"
#include "core/training/corpus.h"
#include "core/training/tensors.h"

namespace beamscope {

/// Fresh weights, drawn from Torch's generator.
NamedTensors initialWeights(const LstmShape& shape);

struct Predictions {
    at::Tensor logits;  ///< [target tokens of the batch, vocabulary], position by position
    at::Tensor targets; ///< [target tokens of the batch]
};

/// The network of LstmShape over whole sentences, for autograd.
Predictions predict(const LstmShape& shape, const NamedTensors& weights, const ExampleBatch& batch, double dropout);

} // namespace beamscope
