#pragma once

/// Matrix products in single precision. Each output is summed in one fixed order, so it is the same in any batch, which
/// BLAS does not promise.
namespace beamscope::fp32 {

inline constexpr int kPanel = 16; ///< outputs whose weights are interleaved

struct Weights {
    const float* values; ///< [outputs / kPanel][depth][kPanel]
    const float* bias;   ///< [outputs]
    int depth;
};

/// out[row · stride + j] = inputs[row] · weights[begin + j] + bias[begin + j]. `begin` is a multiple of kPanel.
void multiply(const float* inputs, int rows, const Weights& weights, int begin, int end, float* out, int stride);

} // namespace beamscope::fp32
