#include "core/model/kernels/rows.h"

#include "core/model/kernels/targets.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/model/kernels/rows.cpp"
#include <hwy/foreach_target.h>

#include <hwy/contrib/algo/transform-inl.h>
#include <hwy/contrib/dot/dot-inl.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace beamscope::rows::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
constexpr hn::CappedTag<float, 16> f32;
using Floats = hn::Vec<decltype(f32)>;

HWY_INLINE Floats all(float value) {
    return hn::Set(f32, value);
}

/// Kept within the range in which the result is neither denormal, which is slow, nor infinite. That spares it half the
/// work of a general exp(): it is 2ⁿ times the first terms of the series for the rest.
HWY_INLINE Floats boundedExp(Floats x) {
    constexpr hn::RebindToSigned<decltype(f32)> i32;
    constexpr float roundsToWhole = 0x1.8p23F; // in a sum with this, the last bits are the nearest whole number
    const Floats bounded = hn::Clamp(x, all(-60), all(60));
    const Floats shifted = hn::MulAdd(bounded, all(std::numbers::log2e_v<float>), all(roundsToWhole));
    const Floats rest = hn::NegMulAdd(hn::Sub(shifted, all(roundsToWhole)), all(std::numbers::ln2_v<float>), bounded);
    Floats sum = all(1.0F / 720);
    HWY_UNROLL(6)
    for (const float coefficient : {1.0F / 120, 1.0F / 24, 1.0F / 6, 0.5F, 1.0F, 1.0F})
        sum = hn::MulAdd(sum, rest, all(coefficient));
    return hn::BitCast(f32, hn::Add(hn::BitCast(i32, sum), hn::ShiftLeft<23>(hn::BitCast(i32, shifted))));
}

HWY_INLINE Floats sigmoid(Floats x) {
    return hn::Div(all(1), hn::Add(all(1), boundedExp(hn::Neg(x))));
}

/// The normal distribution's Φ(x), to within 1e-7: formula 7.1.26 of Abramowitz and Stegun.
HWY_INLINE Floats normalBelow(Floats x) {
    const Floats z = hn::Mul(hn::Abs(x), all(std::numbers::sqrt2_v<float> / 2));
    const Floats t = hn::Div(all(1), hn::MulAdd(z, all(0.3275911F), all(1)));
    Floats sum = all(1.061405429F);
    for (const float coefficient : {-1.453152027F, 1.421413741F, -0.284496736F, 0.254829592F})
        sum = hn::MulAdd(sum, t, all(coefficient));
    const Floats tail = hn::Mul(hn::Mul(sum, hn::Mul(t, all(0.5F))), boundedExp(hn::Neg(hn::Mul(z, z))));
    return hn::IfThenElse(hn::Lt(x, all(0)), tail, hn::Sub(all(1), tail));
}

template <typename Function>
HWY_INLINE void mapFloats(std::span<float> x, const Function& function) {
    hn::Transform(f32, x.data(), x.size(), [&](auto /*tag*/, Floats value) HWY_ATTR { return function(value); });
}

void activateRow(std::span<float> x, Activation activation) {
    switch (activation) {
    case Activation::Relu:
        return mapFloats(x, [](Floats v) HWY_ATTR { return hn::Max(v, all(0)); });
    case Activation::Sigmoid:
        return mapFloats(x, [](Floats v) HWY_ATTR { return sigmoid(v); });
    case Activation::Tanh:
        return mapFloats(x, [](Floats v) HWY_ATTR { return hn::MulSub(sigmoid(hn::Add(v, v)), all(2), all(1)); });
    case Activation::Swish:
        return mapFloats(x, [](Floats v) HWY_ATTR { return hn::Mul(v, sigmoid(v)); });
    case Activation::GeluTanh: // ½ (1 + tanh u) is the sigmoid of 2u
        return mapFloats(x, [](Floats v) HWY_ATTR {
            const Floats cubic = hn::MulAdd(hn::Mul(v, v), hn::Mul(v, all(0.044715F)), v);
            return hn::Mul(v, sigmoid(hn::Mul(cubic, all(1.5957691216F))));
        });
    case Activation::Gelu:
        return mapFloats(x, [](Floats v) HWY_ATTR { return hn::Mul(v, normalBelow(v)); });
    }
}

void addScaledRow(std::span<float> x, const float* y, float factor) {
    hn::Transform1(f32, x.data(), x.size(), y,
                   [factor](auto /*tag*/, Floats a, Floats b) HWY_ATTR { return hn::MulAdd(b, all(factor), a); });
}

void multiplyRow(std::span<float> x, const float* y) {
    hn::Transform1(f32, x.data(), x.size(), y, [](auto /*tag*/, Floats a, Floats b) HWY_ATTR { return hn::Mul(a, b); });
}

float dotRow(std::span<const float> x, const float* y) {
    return hn::Dot::Compute<0>(f32, x.data(), y, x.size());
}

float largestOfRow(std::span<const float> x) {
    Floats best = all(x.front());
    hn::Foreach(f32, x.data(), x.size(), best, [&](auto /*tag*/, Floats v) HWY_ATTR { best = hn::Max(best, v); });
    return hn::ReduceMax(f32, best);
}

float sumOfRow(std::span<const float> x) {
    Floats sum = all(0);
    hn::Foreach(f32, x.data(), x.size(), sum, [&](auto /*tag*/, Floats v) HWY_ATTR { sum = hn::Add(sum, v); });
    return hn::ReduceSum(f32, sum);
}

float sumOfExpRow(std::span<const float> x, float shift) {
    Floats sum = all(0);
    hn::Foreach(f32, x.data(), x.size(), all(hwy::LowestValue<float>()),
                [&](auto /*tag*/, Floats v) HWY_ATTR { sum = hn::Add(sum, boundedExp(hn::Sub(v, all(shift)))); });
    return hn::ReduceSum(f32, sum);
}

void softmaxRow(std::span<float> x) {
    const Floats shift = all(largestOfRow(x));
    mapFloats(x, [&](Floats v) HWY_ATTR { return boundedExp(hn::Sub(v, shift)); });
    const Floats factor = all(1 / sumOfRow(x));
    mapFloats(x, [&](Floats v) HWY_ATTR { return hn::Mul(v, factor); });
}

void normaliseRow(std::span<float> x, const float* weight, const float* bias, float epsilon) {
    const auto count = static_cast<float>(x.size());
    if (bias != nullptr) {
        const Floats mean = all(sumOfRow(x) / count);
        mapFloats(x, [&](Floats v) HWY_ATTR { return hn::Sub(v, mean); });
    }
    const Floats factor = all(1 / std::sqrt(dotRow(x, x.data()) / count + epsilon));
    hn::Transform1(f32, x.data(), x.size(), weight,
                   [&](auto /*tag*/, Floats v, Floats w) HWY_ATTR { return hn::Mul(hn::Mul(v, factor), w); });
    if (bias != nullptr)
        addScaledRow(x, bias, 1);
}

} // namespace beamscope::rows::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace beamscope::rows {

HWY_EXPORT(activateRow);
HWY_EXPORT(addScaledRow);
HWY_EXPORT(multiplyRow);
HWY_EXPORT(dotRow);
HWY_EXPORT(largestOfRow);
HWY_EXPORT(sumOfExpRow);
HWY_EXPORT(softmaxRow);
HWY_EXPORT(normaliseRow);

void activate(std::span<float> x, Activation activation) {
    HWY_DYNAMIC_DISPATCH(activateRow)(x, activation);
}

void addScaled(std::span<float> x, const float* y, float factor) {
    HWY_DYNAMIC_DISPATCH(addScaledRow)(x, y, factor);
}

void multiply(std::span<float> x, const float* y) {
    HWY_DYNAMIC_DISPATCH(multiplyRow)(x, y);
}

float dot(std::span<const float> x, const float* y) {
    return HWY_DYNAMIC_DISPATCH(dotRow)(x, y);
}

float largest(std::span<const float> x) {
    return HWY_DYNAMIC_DISPATCH(largestOfRow)(x);
}

float sumOfExp(std::span<const float> x, float shift) {
    return HWY_DYNAMIC_DISPATCH(sumOfExpRow)(x, shift);
}

void softmax(std::span<float> x) {
    HWY_DYNAMIC_DISPATCH(softmaxRow)(x);
}

void normalise(std::span<float> x, const float* weight, const float* bias, float epsilon) {
    HWY_DYNAMIC_DISPATCH(normaliseRow)(x, weight, bias, epsilon);
}

} // namespace beamscope::rows
#endif
