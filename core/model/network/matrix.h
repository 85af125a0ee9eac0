#pragma once

#include <hwy/aligned_allocator.h>

#include <algorithm>
#include <span>

namespace beamscope {

/// Rows of floats, uninitialised at first. A decoding step makes hundreds of these, at a fraction of a tensor's cost.
class Matrix {
public:
    Matrix() = default;
    Matrix(int rows, int width) : rows_(rows), width_(width), values_(hwy::AllocateAligned<float>(size() + 1)) {
        if (!values_)
            throw std::bad_alloc();
    }

    int rows() const { return rows_; }
    int width() const { return width_; }
    std::size_t size() const { return static_cast<std::size_t>(rows_) * width_; }

    float* data(int row = 0) const { return values_.get() + static_cast<std::size_t>(row) * width_; }
    std::span<float> operator[](int row) const { return {data(row), data(row + 1)}; }
    std::span<float> all() const { return {data(), size()}; }

    /// A copy of some of the rows.
    Matrix slice(int first, int count) const {
        Matrix part(count, width_);
        std::copy_n(data(first), part.size(), part.data());
        return part;
    }

private:
    int rows_ = 0;
    int width_ = 0;
    hwy::AlignedFreeUniquePtr<float[]> values_;
};

} // namespace beamscope
