#include "core/model/network/linear.h"

#include "core/model/kernels/fp32.h"
#include "core/model/kernels/int8.h"
#include "core/model/model.h"
#include "core/model/network/weight_memory.h"
#include "core/model/packed_weights.h"

#include <cmath>
#include <cstring>
#include <numeric>

namespace beamscope {
namespace {

class Fp32Product {
public:
    Fp32Product(const StoredMatrix& weight, std::vector<float> bias) : depth_(weight.inputs), bias_(std::move(bias)) {
        bias_.resize(int8::padded(weight.outputs, fp32::kPanel));
        packed_ = allocateWeights(bias_.size() * depth_ * sizeof(float));
        const std::vector<float> stored = weight.read();
        const std::int64_t outputs = weight.outputs;
        auto* place = reinterpret_cast<float*>(packed_.get());
        for (std::int64_t first = 0; first < outputs; first += fp32::kPanel)
            for (int i = 0; i < depth_; ++i)
                for (std::int64_t output = first; output < first + fp32::kPanel; ++output)
                    *place++ = output < outputs ? stored[output * depth_ + i] : 0;
    }

    Linear::Columns operator()(const Matrix& input) const {
        return [this, &input](int begin, int end, float* out, int stride) {
            fp32::multiply(input.data(), input.rows(),
                           {reinterpret_cast<const float*>(packed_.get()), bias_.data(), depth_}, begin, end, out,
                           stride);
        };
    }

private:
    int depth_;
    std::vector<float> bias_; ///< [padded outputs]
    std::shared_ptr<std::uint8_t[]> packed_;
};

class Int8Product {
public:
    Int8Product(const StoredMatrix& weight, std::vector<float> bias, const Compute& compute)
        : depth_(int8::padded(weight.inputs, int8::kBlock)), pool_(&compute.pool), bias_(std::move(bias)) {
        bias_.resize(int8::padded(weight.outputs, int8::kColumns));
        const std::size_t bytes = valueBytes() + (bias_.size() + depth_) * sizeof(float);
        const auto packAnew = [&] { return pack(weight, bytes); };
        const QString name = QString("%1 %2×%3").arg(weight.name).arg(weight.outputs).arg(weight.inputs);
        packed_ =
            compute.cache == nullptr || weight.name.isEmpty() ? packAnew() : compute.cache->get(name, bytes, packAnew);
    }

    Linear::Columns operator()(const Matrix& input) const {
        const int rows = input.rows();
        const int blocks = depth_ / int8::kBlock;
        auto values = std::make_shared_for_overwrite<std::int8_t[]>(static_cast<std::size_t>(rows) * depth_);
        std::vector<std::int32_t> offsets(rows * blocks);
        std::vector<float> scales(rows);
        constexpr int worthSharing = 8192; // values
        pool_->forRanges(rows, input.size() < worthSharing ? 1 : pool_->available(), [&](int begin, int end) {
            for (int r = begin; r < end; ++r)
                scales[r] = int8::quantise(input.data(r), weightScales() + bias_.size(), input.width(),
                                           &values[r * depth_], &offsets[r * blocks]);
        });
        return [this, rows, values, offsets = std::move(offsets), scales = std::move(scales)](int begin, int end,
                                                                                              float* out, int stride) {
            int8::multiply({values.get(), offsets.data(), scales.data(), rows},
                           {packed_.get(), weightScales(), bias_.data(), depth_}, begin, end, out, stride);
        };
    }

private:
    std::size_t valueBytes() const { return bias_.size() * depth_; }
    const float* weightScales() const { return reinterpret_cast<const float*>(packed_.get() + valueBytes()); }

    /// What each input is multiplied by, and its weights divided by. A channel with small weights mostly carries large
    /// values, and either factor's rounding grows with its largest channels, so the two are brought half way together.
    static void findBalance(std::span<const float> weight, std::span<float> factors) {
        std::vector<float> squares(factors.size());
        std::ranges::fill(factors, 0.0F);
        for (const float* row = weight.data(); row < weight.data() + weight.size(); row += factors.size()) {
            std::copy_n(row, squares.size(), squares.begin());
            rows::multiply(squares, row);
            rows::addScaled(factors, squares.data());
        }
        const float least =
            1e-20F + 1e-3F * std::reduce(factors.begin(), factors.end()) / static_cast<float>(factors.size());
        for (float& factor : factors)
            factor = std::sqrt(std::sqrt(factor + least));
    }

    /// A change to this layout, or to int8::quantise(), needs a new kPackingVersion.
    PackedWeights::Bytes pack(const StoredMatrix& weight, std::size_t bytes) const {
        const std::vector<float> stored = weight.read();
        const std::shared_ptr<std::uint8_t[]> packed = allocateWeights(bytes);
        auto* scales = reinterpret_cast<float*>(packed.get() + valueBytes());
        const int inputs = weight.inputs;
        const std::span balance(scales + bias_.size(), depth_);
        std::ranges::fill(balance, 1.0F);
        findBalance(stored, balance.first(inputs));
        std::vector<float> inverse(inputs);
        std::ranges::transform(balance.first(inputs), inverse.begin(), [](float factor) { return 1 / factor; });
        pool_->forRanges(static_cast<int>(bias_.size()) / int8::kPanel, pool_->available(), [&](int begin, int end) {
            std::vector<std::int8_t> row(depth_);
            std::vector<std::int32_t> unused(depth_ / int8::kBlock);
            for (std::ptrdiff_t output = begin * int8::kPanel; output < end * int8::kPanel; ++output) {
                scales[output] = output < weight.outputs ? int8::quantise(&stored[output * inputs], inverse.data(),
                                                                          inputs, row.data(), unused.data())
                                                         : 0;
                interleave(row, output, packed.get());
            }
        });
        return packed;
    }

    void interleave(const std::vector<std::int8_t>& row, std::ptrdiff_t output, std::uint8_t* values) const {
        std::uint8_t* place = &values[output / int8::kPanel * depth_ * int8::kPanel + output % int8::kPanel * 4];
        for (int i = 0; i < depth_; i += 4, place += int8::kPanel * 4) {
            // Flipping the sign bit adds 128 to each byte; taking 128 − kLimit off again borrows from none.
            std::uint32_t four = 0;
            std::memcpy(&four, &row[i], sizeof four);
            four = (four ^ 0x80808080U) - 0x01010101U * (128 - int8::kLimit);
            std::memcpy(place, &four, sizeof four);
        }
    }

    int depth_;
    ThreadPool* pool_;
    std::vector<float> bias_;     ///< [padded outputs]
    PackedWeights::Bytes packed_; ///< the values of int8::Weights, then its scales, then the balance
};

} // namespace

rows::Storage Compute::storage() const {
    return precision == Precision::Fp32 ? rows::Storage::Floats : rows::Storage::Halves;
}

StoredMatrix StoredMatrix::holding(std::vector<float> weight, int inputs) {
    return {{}, static_cast<int>(weight.size()) / inputs, inputs, [weight = std::move(weight)] { return weight; }};
}

Linear::Linear(const StoredMatrix& weight, std::vector<float> bias, const Compute& compute)
    : outputs_(weight.outputs), pool_(&compute.pool) {
    if (compute.precision == Precision::Fp32)
        product_ = Fp32Product(weight, std::move(bias));
    else
        product_ = Int8Product(weight, std::move(bias), compute);
}

Matrix Linear::operator()(const Matrix& input) const {
    Matrix output(input.rows(), outputs_);
    const Columns product = columns(input);
    pool_->forRanges((outputs_ + kSlice - 1) / kSlice, pool_->available(), [&](int first, int last) {
        product(first * kSlice, std::min(last * kSlice, outputs_), output.data() + first * kSlice, outputs_);
    });
    return output;
}

} // namespace beamscope
