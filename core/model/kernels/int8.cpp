#include "core/model/kernels/int8.h"

#include "core/model/kernels/targets.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <utility>
#include <vector>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/model/kernels/int8.cpp"
#include <hwy/foreach_target.h>

#include <hwy/cache_control.h>
#include <hwy/contrib/algo/transform-inl.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace beamscope::int8::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
constexpr hn::CappedTag<float, kPanel> f32;
constexpr hn::RebindToSigned<decltype(f32)> i32;
constexpr hn::Repartition<std::int16_t, decltype(f32)> i16;
constexpr hn::Repartition<std::int8_t, decltype(f32)> i8;
constexpr hn::Repartition<std::uint8_t, decltype(f32)> u8;
constexpr int kLanes = static_cast<int>(hn::MaxLanes(f32));

/// VNNI adds four products straight into 32 bits, and its 32 registers hold twice the rows.
constexpr bool kQuadSums = HWY_TARGET <= HWY_AVX3_DL;
constexpr int kTileRows = kQuadSums ? 12 : 6;

/// The transform mixes values that lie 16 apart, which needs no shuffles, over spans of up to this many.
constexpr int kRotationSpan = 8192;

/// Fixed random signs, without which the transform would gather a row's mean into one outlier.
constexpr std::array<float, kRotationSpan> kSigns = [] {
    std::array<float, kRotationSpan> signs{};
    std::uint32_t state = 1;
    for (float& sign : signs)
        sign = (state = state * 1664525U + 1013904223U) >> 31U ? -1.0F : 1.0F;
    return signs;
}();

/// Rotates in place, and returns the factor by which the row has grown.
float rotate(float* row, int depth) {
    const int span = std::min(depth & -depth, kRotationSpan);
    for (int i = 0; i < depth; i += kLanes)
        hn::StoreU(hn::Mul(hn::LoadU(f32, row + i), hn::LoadU(f32, &kSigns[i % kRotationSpan])), f32, row + i);
    for (int half = kPanel; half < span; half *= 2) {
        for (int i = 0; i < depth / 2; i += kLanes) {
            float* low = row + i + (i & -half);
            const auto a = hn::LoadU(f32, low);
            const auto b = hn::LoadU(f32, low + half);
            hn::StoreU(hn::Add(a, b), f32, low);
            hn::StoreU(hn::Sub(a, b), f32, low + half);
        }
    }
    return std::sqrt(static_cast<float>(span) / kPanel);
}

float quantiseRow(const float* row, const float* factors, int count, std::int8_t* values, std::int32_t* offsets) {
    const int depth = padded(count, kBlock);
    thread_local std::vector<float> scratch;
    scratch.resize(std::max<std::size_t>(scratch.size(), depth));
    float* rotated = scratch.data();
    std::fill(rotated + count, rotated + depth, 0.0F);
    hn::Transform2(f32, rotated, count, row, factors,
                   [](auto /*tag*/, auto /*old*/, auto a, auto b) HWY_ATTR { return hn::Mul(a, b); });
    const float growth = rotate(rotated, depth);

    // Of every four values, the first two go to one 16-bit lane and the last two to the other.
    const auto firstLane = hn::Eq(hn::And(hn::Iota(i32, 0), hn::Set(i32, 2)), hn::Zero(i32));
    const auto firstFloats = hn::RebindMask(f32, firstLane);
    auto largest = hn::Set(f32, 1e-20F);
    float longest = 1e-30F;
    for (int block = 0; block < depth; block += kBlock) {
        auto squares = hn::Zero(f32);
        for (int i = block; i < block + kBlock; i += kLanes) {
            const auto x = hn::LoadU(f32, rotated + i);
            squares = hn::MulAdd(x, x, squares);
            largest = hn::Max(largest, hn::Abs(x));
        }
        longest = std::max({longest, hn::ReduceSum(f32, hn::IfThenElseZero(firstFloats, squares)),
                            hn::ReduceSum(f32, hn::IfThenZeroElse(firstFloats, squares))});
    }
    constexpr float longestAllowed = 178; // 181, less the most that rounding 32 values can add
    const float factor = std::min(kLimit / hn::ReduceMax(f32, largest), longestAllowed / std::sqrt(longest));

    constexpr hn::Rebind<std::int8_t, decltype(f32)> bytes;
    const int summed = kQuadSums ? depth : kBlock;
    for (int block = 0; block < depth; block += summed) {
        auto sums = hn::Zero(i32);
        for (int i = block; i < block + summed; i += kLanes) {
            const auto rounded = hn::NearestInt(hn::Mul(hn::LoadU(f32, rotated + i), hn::Set(f32, factor)));
            hn::StoreU(hn::DemoteTo(bytes, rounded), bytes, values + i);
            sums = hn::Add(sums, rounded);
        }
        const auto cancel = [](std::uint32_t sum) { return (0 - sum * kLimit) & 0xFFFFU; };
        offsets[block / kBlock] = kQuadSums
                                      ? -kLimit * hn::ReduceSum(i32, sums)
                                      : cancel(hn::ReduceSum(i32, hn::IfThenElseZero(firstLane, sums))) |
                                            cancel(hn::ReduceSum(i32, hn::IfThenZeroElse(firstLane, sums))) << 16U;
    }
    return 1 / (factor * growth);
}

HWY_INLINE auto fourInputs(const std::int8_t* values) {
    std::int32_t four = 0;
    std::memcpy(&four, values, sizeof four);
    return hn::BitCast(i8, hn::Set(i32, four));
}

/// Some rows of inputs and two vectors' worth of outputs.
struct Tile {
    const std::int8_t* values;
    const std::int32_t* offsets;
    const std::uint8_t* left; ///< the first vector's weights
    std::ptrdiff_t depth;

    HWY_INLINE auto weights(int half) const {
        return hn::Load(u8, left + half * (kLanes == kPanel ? depth * kPanel : kLanes * 4));
    }
    HWY_INLINE void advance() {
        for (int line = 0; line < kLanes / 8 || line == 0; ++line) // the next tile's weights
            hwy::Prefetch(left + depth * (std::max(kPanel, 2 * kLanes) + line * kPanel));
        left += kPanel * 4;
        values += 4;
    }
};

template <int kRows>
HWY_INLINE void sumByQuads(Tile tile, std::int32_t (&totals)[kRows][2][kLanes]) {
    hn::Vec<decltype(i32)> sums[kRows][2];
    HWY_UNROLL(12)
    for (int r = 0; r < kRows; ++r)
        sums[r][0] = sums[r][1] = hn::Set(i32, tile.offsets[r * tile.depth / kBlock]);
    for (int step = 0; step < tile.depth / 4; ++step, tile.advance()) {
        const auto left = tile.weights(0);
        const auto right = tile.weights(1);
        HWY_UNROLL(12)
        for (int r = 0; r < kRows; ++r) {
            const auto x = fourInputs(tile.values + r * tile.depth);
            sums[r][0] = hn::SumOfMulQuadAccumulate(i32, left, x, sums[r][0]);
            sums[r][1] = hn::SumOfMulQuadAccumulate(i32, right, x, sums[r][1]);
        }
    }
    HWY_UNROLL(24)
    for (int i = 0; i < 2 * kRows; ++i)
        hn::Store(sums[i / 2][i % 2], i32, totals[i / 2][i % 2]);
}

/// 16-bit sums, which may wrap around on the way but end in range. They have the compiler's own vector type, and each
/// is finished before the next product is taken: without both, GCC moves them out of their registers.
struct PairSums {
    using Vector = hn::Vec<decltype(i16)>;
    std::uint16_t lanes __attribute__((vector_size(sizeof(Vector))));

    HWY_INLINE void set(Vector values) { lanes = reinterpret_cast<decltype(lanes)>(values.raw); }
    HWY_INLINE Vector get() const { return {reinterpret_cast<decltype(Vector::raw)>(lanes)}; }
    HWY_INLINE void add(Vector values) {
        lanes += reinterpret_cast<decltype(lanes)>(values.raw);
        asm volatile("" : "+v"(lanes));
    }
};

/// It needs all sixteen registers, and so is not inlined.
template <int kRows>
HWY_NOINLINE void sumByPairs(Tile tile, std::int32_t (&totals)[kRows][2][kLanes]) {
    const std::ptrdiff_t blocks = tile.depth / kBlock;
    HWY_UNROLL(24)
    for (int i = 0; i < 2 * kRows; ++i)
        hn::Store(hn::Zero(i32), i32, totals[i / 2][i % 2]);
    for (int block = 0; block < blocks; ++block) {
        PairSums sums[kRows][2];
        HWY_UNROLL(24)
        for (int i = 0; i < 2 * kRows; ++i)
            sums[i / 2][i % 2].set(hn::BitCast(i16, hn::Set(i32, tile.offsets[i / 2 * blocks + block])));
        HWY_UNROLL(4)
        for (int step = 0; step < kBlock / 4; ++step) {
            const auto left = tile.weights(0);
            const auto right = tile.weights(1);
            HWY_UNROLL(12)
            for (int r = 0; r < kRows; ++r) {
                const auto x = fourInputs(tile.values + r * tile.depth);
                sums[r][0].add(hn::SatWidenMulPairwiseAdd(i16, left, x));
                sums[r][1].add(hn::SatWidenMulPairwiseAdd(i16, right, x));
            }
            tile.advance();
        }
        HWY_UNROLL(24)
        for (int i = 0; i < 2 * kRows; ++i) {
            std::int32_t* total = totals[i / 2][i % 2];
            const auto widened = hn::WidenMulPairwiseAdd(i32, sums[i / 2][i % 2].get(), hn::Set(i16, 1));
            hn::Store(hn::Add(hn::Load(i32, total), widened), i32, total);
        }
    }
}

/// Multiplies kRows rows from `row` on by two vectors' worth of outputs from `column` on, of which `count` are stored.
template <int kRows>
HWY_NOINLINE void multiplyTile(const Inputs& inputs, int row, const Weights& weights, int column, int count, float* out,
                               int stride) {
    const std::ptrdiff_t depth = weights.depth;
    const Tile tile{inputs.values + row * depth, inputs.offsets + row * depth / kBlock,
                    weights.values + column / kPanel * depth * kPanel + column % kPanel * 4, depth};
    HWY_ALIGN std::int32_t totals[kRows][2][kLanes];
    if constexpr (kQuadSums)
        sumByQuads(tile, totals);
    else
        sumByPairs(tile, totals);

    const float* inputScales = inputs.scales + row;
    for (int half = 0; half * kLanes < count && half < 2; ++half) {
        const auto scales = hn::LoadU(f32, weights.scales + column + half * kLanes);
        const auto bias = hn::LoadU(f32, weights.bias + column + half * kLanes);
        const auto result = [&](int r) HWY_ATTR {
            const auto scale = hn::Mul(scales, hn::Set(f32, inputScales[r]));
            return hn::MulAdd(hn::ConvertTo(f32, hn::Load(i32, totals[r][half])), scale, bias);
        };
        float* first = out + static_cast<std::ptrdiff_t>(row) * stride + half * kLanes;
        if (count >= 2 * kLanes) {
            HWY_UNROLL(12)
            for (int r = 0; r < kRows; ++r)
                hn::StoreU(result(r), f32, first + r * stride);
        } else {
            for (int r = 0; r < kRows; ++r)
                hn::StoreN(result(r), f32, first + r * stride, count - half * kLanes);
        }
    }
}

template <int... kFewer>
constexpr auto tilesOf(std::integer_sequence<int, kFewer...> /*sizes*/) {
    return std::array{multiplyTile<kFewer + 1>...};
}

void multiplyColumns(const Inputs& inputs, const Weights& weights, int begin, int end, float* out, int stride) {
    static constexpr auto tiles = tilesOf(std::make_integer_sequence<int, kTileRows>());
    const int parts = (inputs.rows + tiles.size() - 1) / tiles.size();
    for (int column = begin; column < end; column += 2 * kLanes) {
        for (int part = 0, row = 0; part < parts; ++part) {
            const int rows = inputs.rows / parts + (part < inputs.rows % parts ? 1 : 0);
            tiles[rows - 1](inputs, row, weights, column, end - column, out + column - begin, stride);
            row += rows;
        }
    }
}

} // namespace beamscope::int8::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace beamscope::int8 {

HWY_EXPORT(quantiseRow);
HWY_EXPORT(multiplyColumns);

float quantise(const float* row, const float* factors, int count, std::int8_t* values, std::int32_t* offsets) {
    return HWY_DYNAMIC_DISPATCH(quantiseRow)(row, factors, count, values, offsets);
}

void multiply(const Inputs& inputs, const Weights& weights, int begin, int end, float* out, int stride) {
    HWY_DYNAMIC_DISPATCH(multiplyColumns)(inputs, weights, begin, end, out, stride);
}

} // namespace beamscope::int8
#endif
