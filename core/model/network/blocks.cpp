#include "core/model/network/blocks.h"

namespace beamscope {

Matrix Norm::operator()(const Matrix& x) const {
    Matrix result = x.slice(0, x.rows());
    applyTo(result.all());
    return result;
}

void Norm::applyTo(std::span<float> x) const {
    for (std::size_t first = 0; first < x.size() && !weight.empty(); first += weight.size())
        rows::normalise(x.subspan(first, weight.size()), weight.data(), bias.empty() ? nullptr : bias.data(), epsilon);
}

Matrix activated(Matrix inner, rows::Activation activation, bool gated, ThreadPool& pool) {
    Matrix result = gated ? Matrix(inner.rows(), inner.width() / 2) : Matrix();
    pool.forRanges(inner.rows(), pool.available(), [&](int begin, int end) {
        if (!gated)
            return rows::activate({inner.data(begin), inner.data(end)}, activation);
        for (int row = begin; row < end; ++row) {
            std::copy_n(inner.data(row), result.width(), result.data(row));
            rows::activate(result[row], activation);
            rows::multiply(result[row], inner.data(row) + result.width());
        }
    });
    return gated ? std::move(result) : std::move(inner);
}

Matrix attendEach(int count, int width, ThreadPool& pool, const std::function<void(int, float*)>& attend) {
    Matrix result(count, width);
    pool.forRanges(count, pool.available(), [&](int begin, int end) {
        for (int row = begin; row < end; ++row)
            attend(row, result.data(row));
    });
    return result;
}

float* spareWeights(const rows::Attention& attention) {
    thread_local std::vector<float> spare;
    spare.resize(std::max(spare.size(), attention.heads * attention.positions.size()));
    return spare.data();
}

} // namespace beamscope
