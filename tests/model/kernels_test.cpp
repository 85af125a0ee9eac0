#include "core/model/kernels/int8.h"
#include "core/model/kernels/rows.h"
#include "core/model/kernels/targets.h"
#include "tests/support/test.h"

#include <hwy/aligned_allocator.h>
#include <hwy/targets.h>

#include <cmath>
#include <numbers>
#include <numeric>
#include <random>

namespace beamscope::kernels_test {

using Floats = std::vector<float>;

Floats randomFloats(std::size_t count, float spread = 1) {
    static std::mt19937 random(1);
    Floats values(count);
    std::ranges::generate(values, [spread] { return std::normal_distribution<float>(0, spread)(random); });
    return values;
}

double plainDot(const float* x, const float* y, int count) {
    return std::inner_product(x, x + count, y, 0.0);
}

std::vector<double> plainSoftmax(std::vector<double> x) {
    std::ranges::transform(x, x.begin(), [](double value) { return std::exp(value); });
    std::ranges::transform(x, x.begin(), [sum = std::reduce(x.begin(), x.end())](double value) { return value / sum; });
    return x;
}

double plainActivation(double x, rows::Activation activation) {
    switch (activation) {
    case rows::Activation::Relu:
        return std::max(x, 0.0);
    case rows::Activation::Gelu:
        return x * (1 + std::erf(x / std::numbers::sqrt2)) / 2;
    case rows::Activation::GeluTanh:
        return x * (1 + std::tanh(std::sqrt(2 / std::numbers::pi) * (x + 0.044715 * x * x * x))) / 2;
    case rows::Activation::Swish:
        return x / (1 + std::exp(-x));
    case rows::Activation::Sigmoid:
        return 1 / (1 + std::exp(-x));
    default:
        return std::tanh(x);
    }
}

#define VERIFY_NEAR(ours, plain) QCOMPARE_LT(std::abs((ours) - (plain)) / (1 + std::abs(plain)), 2e-5)

struct Quantised {
    std::vector<std::int8_t> values;
    std::vector<std::int32_t> offsets;
    Floats scales;

    Quantised(const Floats& matrix, int width, int depth)
        : values(matrix.size() / width * depth), offsets(values.size() / int8::kBlock) {
        for (std::size_t row = 0; row < matrix.size() / width; ++row)
            scales.push_back(int8::quantise(&matrix[row * width], Floats(width, 1).data(), width, &values[row * depth],
                                            &offsets[row * depth / int8::kBlock]));
    }
};

/// Each kernel against a plain loop, on every instruction set that this processor has.
class KernelsTest : public QObject {
    Q_OBJECT

    static constexpr std::array kWidths{1, 3, 16, 17, 63, 200, 512};

private slots:
    void initTestCase_data() {
        QTest::addColumn<qint64>("target");
        for (const qint64 target : hwy::SupportedAndGeneratedTargets())
            QTest::newRow(hwy::TargetName(target)) << target;
    }
    void init() {
        QFETCH_GLOBAL(qint64, target);
        hwy::SetSupportedTargetsForTest(target);
    }
    void cleanup() { hwy::SetSupportedTargetsForTest(0); }

    void activates() {
        Floats x = randomFloats(301, 4);
        x.insert(x.end(), {0, 100, -100, 5e4, -5e4});
        using enum rows::Activation;
        for (const rows::Activation activation : {Relu, Gelu, GeluTanh, Swish, Sigmoid, Tanh}) {
            Floats y = x;
            rows::activate(y, activation);
            for (std::size_t i = 0; i < x.size(); ++i)
                VERIFY_NEAR(y[i], plainActivation(x[i], activation));
        }
    }

    void combinesAndReducesRows() {
        for (const int width : kWidths) {
            Floats x = randomFloats(width);
            std::ranges::for_each(x, [](float& value) { value -= 5; }); // so that padding with zeros would show
            const Floats y = randomFloats(width, 0.2F);
            VERIFY_NEAR(rows::dot(x, y.data()), plainDot(x.data(), y.data(), width));
            QCOMPARE(rows::largest(x), std::ranges::max(x));
            const std::vector<double> shares = plainSoftmax({x.begin(), x.end()});
            VERIFY_NEAR(rows::sumOfExp(x, x[0]), 1 / shares[0]);

            Floats changed = x;
            Floats softened = x;
            changed.push_back(7);
            rows::addScaled({changed.data(), x.size()}, y.data(), 3);
            rows::multiply({changed.data(), x.size()}, y.data());
            rows::softmax(softened);
            QCOMPARE(changed.back(), 7);
            for (int i = 0; i < width; ++i) {
                VERIFY_NEAR(changed[i], (x[i] + 3.0 * y[i]) * y[i]);
                VERIFY_NEAR(softened[i], shares[i]);
            }
        }
    }

    void normalises() {
        for (const int width : kWidths) {
            const Floats x = randomFloats(width, 30);
            const Floats weight = randomFloats(width);
            const Floats bias = randomFloats(width);
            const double mean = std::accumulate(x.begin(), x.end(), 0.0) / width;
            double variance = 0;
            for (const float value : x)
                variance += (value - mean) * (value - mean) / width;
            Floats rootMeanSquare(width);
            Floats centred(width);
            rootMeanSquare = centred = x;
            rows::normalise(rootMeanSquare, weight.data(), nullptr, 0.5F);
            rows::normalise(centred, weight.data(), bias.data(), 0.5F);
            for (int i = 0; i < width; ++i) {
                VERIFY_NEAR(rootMeanSquare[i], weight[i] * x[i] / std::sqrt(variance + mean * mean + 0.5));
                VERIFY_NEAR(centred[i], weight[i] * (x[i] - mean) / std::sqrt(variance + 0.5) + bias[i]);
            }
        }
    }

    void attends() {
        constexpr int heads = 3;
        constexpr int offset = 5;
        for (const auto& [width, length] : {std::pair(6, 1), {16, 4}, {32, 7}, {48, 5}, {64, 9}, {64, 37}, {72, 18}}) {
            const int inner = heads * width;
            std::vector<Floats> memory(length);
            std::vector<float*> positions(length);
            for (int i = 0; i < length; ++i)
                positions[i] = (memory[i] = randomFloats(offset + 2 * inner)).data();
            const Floats query = randomFloats(inner);
            const Floats bias = randomFloats(heads * (length + 2));
            Floats weights(heads * length);
            Floats out(inner);
            rows::attend({heads, width, 0.25F, positions, offset, bias.data(), length + 2}, query.data(),
                         weights.data(), out.data());
            for (int head = 0; head < heads; ++head) {
                std::vector<double> plain(length);
                for (int i = 0; i < length; ++i)
                    plain[i] = plainDot(&query[head * width], &memory[i][offset + head * width], width) / 4 +
                               bias[head * (length + 2) + i];
                plain = plainSoftmax(plain);
                for (int i = 0; i < length; ++i)
                    VERIFY_NEAR(weights[head * length + i], plain[i]);
                for (int column = head * width; column < (head + 1) * width; ++column) {
                    double sum = 0;
                    for (int i = 0; i < length; ++i)
                        sum += plain[i] * memory[i][offset + inner + column];
                    VERIFY_NEAR(out[column], sum);
                }
            }
        }
    }

    void attendsToSharedHalves() {
        for (const int width : {6, 32, 128}) {
            const Floats query = randomFloats(4 * width);
            std::vector<Floats> apart;
            std::vector<Floats> shared;
            std::vector<float*> positions[2];
            for (int i = 0; i < 9; ++i) {
                const Floats kept = randomFloats(4 * width); // two keys and two values, for four heads
                Floats& twice = apart.emplace_back();
                for (int head = 0; head < 8; ++head)
                    twice.insert(twice.end(), kept.begin() + head / 2 * width, kept.begin() + (head / 2 + 1) * width);
                rows::store(kept, shared.emplace_back(2 * width + 2).data(), 3, rows::Storage::Halves);
                positions[0].push_back(twice.data());
                positions[1].push_back(shared.back().data());
            }
            Floats weights(4 * 9);
            Floats exact(4 * width);
            Floats rounded(4 * width);
            rows::attend({4, width, 0.1F, positions[0]}, query.data(), weights.data(), exact.data());
            rows::attend({4, width, 0.1F, positions[1], 3, nullptr, 0, rows::Storage::Halves, 2}, query.data(),
                         weights.data(), rounded.data());
            for (int i = 0; i < 4 * width; ++i)
                QCOMPARE_LT(std::abs(rounded[i] - exact[i]), 5e-3F);
        }
    }

    void multipliesExactlyInIntegers() {
        constexpr int outputs = 3 * int8::kColumns;
        constexpr int begin = int8::kColumns;
        constexpr int end = outputs - 5;
        for (const auto& [width, count] : {std::pair(16, 1), {64, 5}, {200, 13}, {512, 26}, {2048, 7}}) {
            const int depth = int8::padded(width, int8::kBlock);
            const Floats weights = randomFloats(outputs * width);
            const Floats bias = randomFloats(outputs);
            Floats inputs = randomFloats(count * width);
            inputs.back() = 3e4; // T5 has such outliers
            // A row times itself makes the largest sums, which 16 bits must still hold.
            std::copy_n(&weights[begin * width], width, inputs.begin());
            const Quantised x(inputs, width, depth);
            const Quantised w(weights, width, depth);
            hwy::AlignedVector<std::uint8_t> packed(w.values.size());
            for (int j = 0; j < outputs; ++j)
                for (int i = 0; i < depth; ++i)
                    packed[((j / int8::kPanel * depth / 4 + i / 4) * int8::kPanel + j % int8::kPanel) * 4 + i % 4] =
                        w.values[j * depth + i] + int8::kLimit;

            Floats out(count * outputs, 7);
            int8::multiply({x.values.data(), x.offsets.data(), x.scales.data(), count},
                           {packed.data(), w.scales.data(), bias.data(), depth}, begin, end, out.data(), outputs);
            for (int row = 0; row < count; ++row) {
                QCOMPARE(out[row * outputs + end - begin], 7);
                const float* input = &inputs[row * width];
                for (int j = begin; j < end; ++j) {
                    const double ours = out[row * outputs + j - begin];
                    const std::int8_t* bytes = &x.values[row * depth];
                    const double exact = std::inner_product(bytes, bytes + depth, &w.values[j * depth], 0);
                    VERIFY_NEAR(ours, exact * x.scales[row] * w.scales[j] + bias[j]);
                    const float* weight = &weights[j * width];
                    const double lengths = std::sqrt(plainDot(input, input, width) * plainDot(weight, weight, width));
                    QCOMPARE_LT(std::abs(ours - bias[j] - plainDot(input, weight, width)), 0.02 * lengths);
                }
            }
        }
    }
};

BEAMSCOPE_TEST(KernelsTest)

} // namespace beamscope::kernels_test

#include "kernels_test.moc"
