#pragma once

#include <span>

/// Arithmetic on one row at a time, so that no result can depend on the batch.
namespace beamscope::rows {

enum class Activation { Relu, Gelu, GeluTanh, Swish, Sigmoid, Tanh };

void activate(std::span<float> x, Activation activation);
/// x += factor · y
void addScaled(std::span<float> x, const float* y, float factor = 1);
/// x *= y
void multiply(std::span<float> x, const float* y);
float dot(std::span<const float> x, const float* y);
float largest(std::span<const float> x);
/// Σ exp(x − shift)
float sumOfExp(std::span<const float> x, float shift);
void softmax(std::span<float> x);

/// Layer normalisation; with no bias, its root-mean-square form.
void normalise(std::span<float> x, const float* weight, const float* bias, float epsilon);

/// How keys and values are kept. Halves are fp16, two to a float, and are rounded far less than int8's products are.
enum class Storage { Floats, Halves };

constexpr std::size_t floatsFor(std::size_t values, Storage storage) {
    return storage == Storage::Halves ? (values + 1) / 2 : values;
}

/// Writes keys and values to a position. `offset` counts values.
void store(std::span<const float> x, float* position, int offset, Storage storage);

/// Scaled dot-product attention of one query.
struct Attention {
    int heads = 0;
    int headWidth = 0;
    float scale = 1;
    /// One pointer for each position. At `offset` from it lie the keys of all heads, then their values.
    std::span<float* const> positions;
    int offset = 0;
    const float* bias = nullptr; ///< added to the scores: [heads][biasStride], of which the first `positions` count
    int biasStride = 0;
    Storage storage = Storage::Floats;
    int headsPerKey = 1; ///< neighbouring heads that share their keys and values
};

/// `weights` gets [heads][positions], and `out` [heads][headWidth].
void attend(const Attention& attention, const float* query, float* weights, float* out);

} // namespace beamscope::rows
