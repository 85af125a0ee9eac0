#include "core/model/reader/reading.h"

#include "core/model/kernels/rows.h"

#include <algorithm>
#include <cmath>

namespace beamscope {
namespace {

std::vector<double> rowLengths(const Vectors& vectors) {
    std::vector<double> lengths(vectors.rows());
    for (int row = 0; row < vectors.rows(); ++row)
        lengths[row] = std::sqrt(rows::dot(vectors[row], vectors[row].data())) + 1e-9;
    return lengths;
}

} // namespace

std::span<float> Vectors::addRow() {
    values.resize(values.size() + width);
    return std::span(values).last(width);
}

void Vectors::subtract(std::span<const float> vector) {
    for (int row = 0; row < rows(); ++row)
        rows::addScaled(std::span(values).subspan(row * width, width), vector.data(), -1);
}

void Vectors::centre() {
    std::vector<float> mean(width);
    // As if there were one more row of zeros, so that a lone word keeps its direction.
    for (int row = 0; row < rows(); ++row)
        rows::addScaled(mean, (*this)[row].data(), 1.0F / static_cast<float>(rows() + 1));
    subtract(mean);
}

Vectors Reading::vectorsOf(std::span<const Span> spans, Layer layer) const {
    const Vectors& all = pieceVectors[static_cast<int>(layer)];
    Vectors result{all.width};
    std::size_t first = 0;
    for (const Span span : spans) {
        while (first < pieces.size() && pieces[first].span.end <= span.start)
            ++first;
        std::size_t end = first;
        while (end < pieces.size() && pieces[end].span.start < span.end)
            ++end;
        const std::span<float> mean = result.addRow();
        for (std::size_t piece = first; piece < end; ++piece)
            rows::addScaled(mean, all[static_cast<int>(piece)].data(), 1.0F / static_cast<float>(end - first));
    }
    return result;
}

Vectors Reading::meaning() const {
    Vectors result{sentenceVectors.width};
    const std::span<float> sum = result.addRow();
    for (int i = 0; i < sentenceVectors.rows(); ++i)
        rows::addScaled(sum, sentenceVectors[i].data(), static_cast<float>(sentences[i].length()));
    return result;
}

Alignment cosines(const Vectors& a, const Vectors& b) {
    const std::vector<double> aLengths = rowLengths(a);
    const std::vector<double> bLengths = rowLengths(b);
    Alignment result = Alignment::zeros(a.rows(), b.rows());
    for (int i = 0; i < result.sources; ++i)
        for (int j = 0; j < result.targets; ++j)
            result.at(i, j) = rows::dot(a[i], b[j].data()) / (aLengths[i] * bLengths[j]);
    return result;
}

double similarity(const Reading& a, const Reading& b) {
    return cosines(a.meaning(), b.meaning()).at(0, 0);
}

Alignment linksFrom(const Alignment& cosines) {
    constexpr double temperature = 0.05;
    Alignment links = cosines;
    std::vector<double> sourceSums(links.sources);
    std::vector<double> targetSums(links.targets);
    for (int i = 0; i < links.sources; ++i) {
        for (int j = 0; j < links.targets; ++j) {
            links.at(i, j) = std::exp(cosines.at(i, j) / temperature);
            sourceSums[i] += links.at(i, j);
            targetSums[j] += links.at(i, j);
        }
    }
    for (int i = 0; i < links.sources; ++i)
        for (int j = 0; j < links.targets; ++j)
            links.at(i, j) /= std::sqrt(sourceSums[i] * targetSums[j]);
    return links;
}

Alignment linkWords(const Reading& source, std::span<const Span> sourceWords, const Reading& target,
                    std::span<const Span> targetWords) {
    return linksFrom(cosines(source.vectorsOf(sourceWords, Layer::Upper), target.vectorsOf(targetWords, Layer::Upper)));
}

} // namespace beamscope
