#include "core/model/kernels/fp32.h"

#include "core/model/kernels/targets.h"

#include <algorithm>
#include <array>
#include <cstddef>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/model/kernels/fp32.cpp"
#include <hwy/foreach_target.h>

#include <hwy/cache_control.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace beamscope::fp32::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
constexpr hn::CappedTag<float, kPanel> f32;
constexpr int kLanes = static_cast<int>(hn::MaxLanes(f32));
constexpr int kVectors = kPanel / kLanes;
/// Long sums are made of short ones, which keeps their rounding error small.
constexpr int kStretch = 128;

template <int kRows>
HWY_NOINLINE void multiplyPanel(const float* inputs, const Weights& weights, int column, int count, float* out,
                                std::ptrdiff_t stride) {
    const std::ptrdiff_t depth = weights.depth;
    const float* panel = weights.values + column * depth;
    HWY_ALIGN float totals[kRows][kPanel];
    for (float* total : totals)
        std::copy_n(weights.bias + column, kPanel, total);
    for (std::ptrdiff_t first = 0; first < depth; first += kStretch) {
        hn::Vec<decltype(f32)> sums[kRows * kVectors];
        HWY_UNROLL(24)
        for (auto& sum : sums)
            sum = hn::Zero(f32);
        for (std::ptrdiff_t step = first; step < std::min(first + kStretch, depth); ++step) {
            hwy::Prefetch(panel + (step + 32) * kPanel);
            HWY_UNROLL(24)
            for (int i = 0; i < kRows * kVectors; ++i)
                sums[i] = hn::MulAdd(hn::Set(f32, inputs[i / kVectors * depth + step]),
                                     hn::Load(f32, panel + step * kPanel + i % kVectors * kLanes), sums[i]);
        }
        HWY_UNROLL(24)
        for (int i = 0; i < kRows * kVectors; ++i) {
            float* total = totals[i / kVectors] + i % kVectors * kLanes;
            hn::Store(hn::Add(hn::Load(f32, total), sums[i]), f32, total);
        }
    }
    for (int row = 0; row < kRows; ++row)
        std::copy_n(totals[row], std::min(count, kPanel), out + row * stride);
}

void multiplyPanels(const float* inputs, int rows, const Weights& weights, int begin, int end, float* out, int stride) {
    static constexpr std::array tiles{multiplyPanel<1>, multiplyPanel<2>, multiplyPanel<3>,
                                      multiplyPanel<4>, multiplyPanel<5>, multiplyPanel<6>};
    for (int column = begin; column < end; column += kPanel)
        for (std::ptrdiff_t row = 0; row < rows; row += tiles.size())
            tiles[std::min<std::size_t>(rows - row, tiles.size()) - 1](inputs + row * weights.depth, weights, column,
                                                                       end - column,
                                                                       out + row * stride + column - begin, stride);
}

} // namespace beamscope::fp32::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace beamscope::fp32 {

HWY_EXPORT(multiplyPanels);

void multiply(const float* inputs, int rows, const Weights& weights, int begin, int end, float* out, int stride) {
    HWY_DYNAMIC_DISPATCH(multiplyPanels)(inputs, rows, weights, begin, end, out, stride);
}

} // namespace beamscope::fp32
#endif
