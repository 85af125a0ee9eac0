#pragma once

#include "core/model/network/architectures.h"
#include "core/model/network/transformer.h"

#include <QStringList>

namespace beamscope {

/// Reads the parts that T5 and Marian checkpoints have in common, under their different names.
struct TransformerLoader {
    const NetworkFiles& files;
    int width;
    bool biased;
    float epsilon;

    /// The named layers, each [outputs, inputs], stacked into one.
    Linear linear(const QStringList& names, int outputs, int inputs) const;
    Norm norm(const QString& name) const;
    rows::Activation activation(const QString& name) const;
    /// The first of the named tables that the checkpoint has: tied weights are saved under any one of their names.
    at::Tensor table(const QStringList& names, int rows) const;
    /// Takes a tensor of the layer after the last. Leaving layers out would run, and write nonsense.
    void requireNo(const QString& name) const;
    /// Sets the special tokens and the output layer, which predicts only pieces that have text.
    void finish(TransformerWeights& weights, const at::Tensor& projection, const at::Tensor& bias) const;
};

} // namespace beamscope
