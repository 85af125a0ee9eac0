#pragma once

#include <ATen/core/Tensor.h>
#include <QString>

#include <map>

namespace beamscope {

using NamedTensors = std::map<QString, at::Tensor>;

/// Writes fp32 or fp16 tensors as a safetensors file, atomically.
void writeSafetensors(const QString& path, const NamedTensors& tensors);

/// Fills each tensor from a checkpoint, which must have it in the same shape.
void restoreTensors(const NamedTensors& tensors, const QString& path);

} // namespace beamscope
