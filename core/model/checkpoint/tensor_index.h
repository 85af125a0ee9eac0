#pragma once

#include <QByteArrayView>
#include <QString>

#include <map>
#include <vector>

namespace beamscope {

using Shape = std::vector<std::int64_t>;

enum class ElementType { Float32, Float16, BFloat16, Int8, Other };

/// Where a tensor lies in a weights file. Readers pass on what the file claims; Checkpoint checks it before use.
struct TensorPlace {
    ElementType type = ElementType::Other;
    Shape shape;
    std::vector<std::int64_t> strides; ///< in elements; empty if contiguous
    std::int64_t skipped = 0;          ///< elements of the storage before the tensor's first
    std::int64_t storageStart = 0;     ///< bytes from the start of the file
    std::int64_t storageBytes = 0;
    float multiplier = 1; ///< an Int8 value is the weight times this
};

using TensorIndex = std::map<QString, TensorPlace>;

/// Each reads a whole mapped file, and throws Error with the cause alone, such as "it is cut off".
TensorIndex indexSafetensors(QByteArrayView file);
/// PyTorch's zip layout, or the one from before version 1.6.
TensorIndex indexPytorch(QByteArrayView file);
/// Marian's binary model. Matrices are given as [outputs, inputs] and single rows as vectors, as PyTorch has them.
TensorIndex indexMarian(QByteArrayView file);
bool isMarianModel(QByteArrayView file);

} // namespace beamscope
