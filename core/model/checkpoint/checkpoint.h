#pragma once

#include "core/model/checkpoint/tensor_index.h"

#include <ATen/core/Tensor.h>
#include <QFile>

namespace beamscope {

using NamedTensors = std::map<QString, at::Tensor>;

/// A weights file: safetensors, or PyTorch's own if its name ends in .bin. Every failure is an Error that names it.
class Checkpoint {
public:
    explicit Checkpoint(const QString& path);

    /// The weights file of a model folder.
    static QString pathIn(const QString& folder);

    bool has(const QString& name) const { return index_.contains(name); }
    /// A contiguous fp32 copy, which must have this shape and finite values.
    at::Tensor tensor(const QString& name, at::IntArrayRef shape) const;
    /// A hash of samples from all over the file; reading the whole would delay every start.
    QByteArray fingerprint() const;

private:
    [[noreturn]] void fail(const QString& cause) const;

    mutable QFile file_;
    TensorIndex index_;
};

/// Writes fp32 or fp16 tensors as a safetensors file, atomically.
void writeSafetensors(const QString& path, const NamedTensors& tensors);

} // namespace beamscope
