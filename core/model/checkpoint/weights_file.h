#pragma once

#include "core/model/checkpoint/tensor_index.h"

#include <QFile>

namespace beamscope {

/// One open file of weights: safetensors, or PyTorch's or Marian's own if its name has .bin. It may be packed.
class WeightsFile {
public:
    /// Throws Error.
    explicit WeightsFile(const QString& path);

    const TensorIndex& index() const { return index_; }
    /// In bytes, unpacked.
    qint64 size() const { return size_; }
    /// In milliseconds since 1970.
    qint64 modified() const;
    /// Any thread may call this. Throws Error.
    void read(qint64 start, qint64 count, void* out) const;
    [[noreturn]] void fail(const QString& cause) const;

private:
    void readIndex(QByteArrayView bytes);

    QFile file_;
    QByteArray contents_; ///< of a file that is packed or built in, and so cannot be read in parts
    qint64 size_ = 0;
    TensorIndex index_;
};

} // namespace beamscope
