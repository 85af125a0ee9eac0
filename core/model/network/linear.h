#pragma once

#include "core/model/kernels/rows.h"
#include "core/model/network/matrix.h"
#include "core/model/thread_pool.h"

#include <QString>

namespace beamscope {

enum class Precision;
class PackedWeights;

/// What a network computes with. This is the one place where int8 and fp32 differ.
struct Compute {
    Precision precision;
    ThreadPool& pool;
    PackedWeights* cache = nullptr; ///< used while the network is built

    rows::Storage storage() const;
};

/// A matrix of a checkpoint, which is read only if it has to be.
struct StoredMatrix {
    QString name; ///< tells it from the checkpoint's others; empty if it is not to be cached
    int outputs;
    int inputs;
    std::function<std::vector<float>()> read; ///< [outputs, inputs]

    static StoredMatrix holding(std::vector<float> weight, int inputs);
};

/// x · Wᵀ + bias. A row's result does not depend on the other rows.
class Linear {
public:
    /// Computes outputs begin..end of every row, writing row r at out + r · stride. `begin` is a multiple of kSlice.
    using Columns = std::function<void(int begin, int end, float* out, int stride)>;
    static constexpr int kSlice = 256;

    Linear() = default;
    /// An output for which `bias` has no value gets none.
    Linear(const StoredMatrix& weight, std::vector<float> bias, const Compute& compute);

    int outputs() const { return outputs_; }
    Matrix operator()(const Matrix& input) const;
    /// For a caller that uses the outputs slice by slice. The input must outlive the result.
    Columns columns(const Matrix& input) const { return product_(input); }

private:
    std::function<Columns(const Matrix&)> product_;
    int outputs_ = 0;
    ThreadPool* pool_ = nullptr;
};

} // namespace beamscope
