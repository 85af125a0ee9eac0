#pragma once

#include "core/model/checkpoint/checkpoint.h"
#include "core/model/kernels/rows.h"
#include "core/model/network/linear.h"

/// The parts that all Transformers are made of.
namespace beamscope {

struct Norm {
    std::vector<float> weight; ///< empty for no normalisation
    std::vector<float> bias;   ///< empty for the root-mean-square form
    float epsilon = 0;

    Matrix operator()(const Matrix& x) const;
    /// Normalises each stretch that is as wide as the weight, in place.
    void applyTo(std::span<float> x) const;
};

struct Embedding {
    int rows = 0;
    int width = 0;
    Checkpoint::RowReader read;
};

/// One residual block: in, something between, out.
struct Block {
    Norm norm;
    Linear in;  ///< query, key and value; the query alone on the source; or the feed-forward layer and its gate
    Linear out; ///< an SSRU has none
};

/// What lies between the two products of a feed-forward block. If `gated`, a row's first half gates its second.
Matrix activated(Matrix inner, rows::Activation activation, bool gated, ThreadPool& pool);

/// Runs attend(row, out) for each of `count` rows, on all threads.
Matrix attendEach(int count, int width, ThreadPool& pool, const std::function<void(int, float*)>& attend);

/// Room for attention weights that are not kept. It is the calling thread's, until its next call.
float* spareWeights(const rows::Attention& attention);

} // namespace beamscope
