// rows::store() and rows::attend().

#include "core/model/kernels/rows.h"
#include "core/model/kernels/targets.h"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/model/kernels/attention.cpp"
#include <hwy/foreach_target.h>

#include <hwy/cache_control.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace beamscope::rows::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
constexpr hn::CappedTag<float, 16> f32;
constexpr hn::Rebind<hwy::float16_t, decltype(f32)> f16;
constexpr int kLanes = static_cast<int>(hn::MaxLanes(f32));
using Floats = hn::Vec<decltype(f32)>;

void storeHalves(std::span<const float> x, hwy::float16_t* out) {
    constexpr float largest = 65504;
    const auto rounded = [](Floats v) HWY_ATTR {
        return hn::DemoteTo(f16, hn::Clamp(v, hn::Set(f32, -largest), hn::Set(f32, largest)));
    };
    std::size_t i = 0;
    for (; i + kLanes <= x.size(); i += kLanes)
        hn::StoreU(rounded(hn::LoadU(f32, &x[i])), f16, out + i);
    for (; i < x.size(); ++i)
        out[i] = hwy::F16FromF32(std::clamp(x[i], -largest, largest));
}

HWY_INLINE Floats load(const float* values) {
    return hn::LoadU(f32, values);
}

HWY_INLINE Floats load(const hwy::float16_t* values) {
    return hn::PromoteTo(f32, hn::LoadU(f16, values));
}

/// A stretch of kWidth values of each position. Stretches of a usual width are held in registers.
template <typename Stored, int kWidth>
struct Stretch {
    static constexpr int kVectors = std::max(1, kWidth / kLanes);
    std::span<float* const> positions;
    int offset;
    int next; ///< where the stretch lies that is read after this one

    /// Positions lie far apart in memory, so the processor cannot guess what is read next.
    HWY_INLINE const Stored* at(const float* position) const {
        const auto* values = reinterpret_cast<const Stored*>(position);
        for (std::size_t i = 0; i < kWidth; i += 64 / sizeof(Stored))
            hwy::Prefetch(values + next + i);
        return values + offset;
    }

    void addScores(const float* query, float scale, float* scores) const {
        Floats held[kVectors];
        HWY_UNROLL(16)
        for (int v = 0; v < kVectors; ++v)
            held[v] = hn::Mul(load(query + v * kLanes), hn::Set(f32, scale));
        for (const float* position : positions) {
            const Stored* key = at(position);
            Floats sums[2] = {hn::Zero(f32), hn::Zero(f32)};
            HWY_UNROLL(16)
            for (int v = 0; v < kVectors; ++v)
                sums[v % 2] = hn::MulAdd(held[v], load(key + v * kLanes), sums[v % 2]);
            *scores++ += hn::ReduceSum(f32, hn::Add(sums[0], sums[1]));
        }
    }

    void sum(const float* weights, float* out) const {
        Floats sums[kVectors];
        HWY_UNROLL(16)
        for (Floats& one : sums)
            one = hn::Zero(f32);
        for (const float* position : positions) {
            const Stored* value = at(position);
            const Floats weight = hn::Set(f32, *weights++);
            HWY_UNROLL(16)
            for (int v = 0; v < kVectors; ++v)
                sums[v] = hn::MulAdd(weight, load(value + v * kLanes), sums[v]);
        }
        HWY_UNROLL(16)
        for (int v = 0; v < kVectors; ++v)
            hn::StoreU(sums[v], f32, out + v * kLanes);
    }
};

/// A head of any other width is taken value by value.
template <typename Stored>
struct Stretch<Stored, 1> {
    std::span<float* const> positions;
    int offset;
    int next;

    float at(const float* position) const {
        return hwy::ConvertScalarTo<float>(reinterpret_cast<const Stored*>(position)[offset]);
    }
    void addScores(const float* query, float scale, float* scores) const {
        for (const float* position : positions)
            *scores++ += *query * scale * at(position);
    }
    void sum(const float* weights, float* out) const {
        *out = 0;
        for (const float* position : positions)
            *out += *weights++ * at(position);
    }
};

template <typename Stored, int kWidth>
void attendHeads(const Attention& attention, const float* query, float* weights, float* out) {
    const std::size_t count = attention.positions.size();
    const int width = attention.headWidth;
    const int toValues = attention.heads / attention.headsPerKey * width;
    for (int head = 0; head < attention.heads; ++head, weights += count, query += width, out += width) {
        const int keys = attention.offset + head / attention.headsPerKey * width;
        if (attention.bias != nullptr)
            std::copy_n(attention.bias + head * attention.biasStride, count, weights);
        else
            std::fill_n(weights, count, 0.0F);
        for (int i = 0; i < width; i += kWidth)
            Stretch<Stored, kWidth>{attention.positions, keys + i, keys + i + toValues}.addScores(
                query + i, attention.scale, weights);
        softmax({weights, count});
        for (int i = 0; i < width; i += kWidth)
            Stretch<Stored, kWidth>{attention.positions, keys + i + toValues, keys + i + width}.sum(weights, out + i);
    }
}

template <typename Stored>
auto attenderFor(int width) {
    return width % 64 == 0   ? attendHeads<Stored, 64>
           : width % 48 == 0 ? attendHeads<Stored, 48>
           : width % 32 == 0 ? attendHeads<Stored, 32>
                             : attendHeads<Stored, 1>;
}

void attendRow(const Attention& attention, const float* query, float* weights, float* out) {
    const auto attender = attention.storage == Storage::Halves ? attenderFor<hwy::float16_t>(attention.headWidth)
                                                               : attenderFor<float>(attention.headWidth);
    attender(attention, query, weights, out);
}

} // namespace beamscope::rows::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace beamscope::rows {

HWY_EXPORT(storeHalves);
HWY_EXPORT(attendRow);

void store(std::span<const float> x, float* position, int offset, Storage storage) {
    if (storage == Storage::Floats)
        std::ranges::copy(x, position + offset);
    else
        HWY_DYNAMIC_DISPATCH(storeHalves)(x, reinterpret_cast<hwy::float16_t*>(position) + offset);
}

void attend(const Attention& attention, const float* query, float* weights, float* out) {
    HWY_DYNAMIC_DISPATCH(attendRow)(attention, query, weights, out);
}

} // namespace beamscope::rows
#endif
