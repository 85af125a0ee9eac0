#pragma once

#include <cstdint>

/// Matrix products in 8-bit integers.
///
/// AVX2 multiplies bytes into 16-bit sums, and widening each of those costs as much as the product. So rows of both
/// factors are scaled until no 32 values that meet in one 16-bit lane have a length over 181: by Cauchy-Schwarz their
/// dot product is then below 2^15, and widening is needed once in sixteen steps. To make that cost no precision, rows
/// are first rotated by a Hadamard transform, which keeps dot products and spreads outliers evenly.
/// The integer sums are exact, so they are the same for any batch and any instruction set.
namespace beamscope::int8 {

inline constexpr int kBlock = 64;   ///< rows are padded to whole blocks; a block fills two 16-bit lanes
inline constexpr int kPanel = 16;   ///< outputs whose weights are interleaved
inline constexpr int kColumns = 32; ///< outputs are padded to a multiple of this
inline constexpr int kLimit = 90;   ///< the largest magnitude; two products with a weight of 2 × 90 do not saturate

constexpr int padded(int count, int multiple) {
    return (count + multiple - 1) / multiple * multiple;
}

/// Multiplies `count` floats by their `factors`, rotates and rounds them to padded(count, kBlock) bytes, and returns
/// the value of one unit. `offsets` gets up to one entry for each block: sums that cancel the kLimit added to weights,
/// as this processor's product wants them.
float quantise(const float* row, const float* factors, int count, std::int8_t* values, std::int32_t* offsets);

struct Inputs {
    const std::int8_t* values;   ///< [rows][depth]
    const std::int32_t* offsets; ///< [rows][depth / kBlock]
    const float* scales;         ///< [rows]
    int rows;
};

struct Weights {
    const std::uint8_t* values; ///< [outputs / kPanel][depth / 4][kPanel][4], each plus kLimit
    const float* scales;        ///< [outputs]
    const float* bias;          ///< [outputs]
    int depth;
};

/// out[row · stride + j] = inputs[row] · weights[begin + j] + bias[begin + j]. `begin` is a multiple of kColumns.
void multiply(const Inputs& inputs, const Weights& weights, int begin, int end, float* out, int stride);

} // namespace beamscope::int8
