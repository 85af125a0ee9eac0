#pragma once

#include "core/model/alignment.h"

#include <array>

namespace beamscope {

/// Rows of floats of one width.
struct Vectors {
    int width = 0;
    std::vector<float> values;

    int rows() const { return width == 0 ? 0 : static_cast<int>(values.size()) / width; }
    std::span<const float> operator[](int row) const { return std::span(values).subspan(row * width, width); }
    /// Appends a row of zeros.
    std::span<float> addRow();
    /// Takes one vector off every row.
    void subtract(std::span<const float> vector);
    /// Takes the rows' mean off every row.
    void centre();
};

/// Where in the reader a vector is taken. Halfway it still tells much of a word's form; at three quarters words of
/// different languages align best; at the top each carries the meaning of its sentence.
enum class Layer { Middle, Upper, Top };
inline constexpr int kLayers = 3;

/// What the second reader makes of one text. It reads each sentence by itself, as it was trained to.
struct Reading {
    std::vector<Piece> pieces; ///< a larger id is a rarer piece
    std::array<Vectors, kLayers> pieceVectors;
    std::vector<Span> sentences;
    Vectors sentenceVectors; ///< the mean of the top layer, as in Sentence-BERT

    /// For each span, the mean of the pieces that it overlaps. The spans must be in order.
    Vectors vectorsOf(std::span<const Span> spans, Layer layer) const;
    /// One row for the whole text: its sentences, weighted by their lengths.
    Vectors meaning() const;
};

/// [rows of a][rows of b]; 0 for a row of zeros.
Alignment cosines(const Vectors& a, const Vectors& b);

/// Does one text translate the other? Good pairs are mostly over 0.7, and unrelated ones under 0.4.
double similarity(const Reading& a, const Reading& b);

/// Links between given words, each 0 to 1: how much the two prefer each other to all other words (Dou and Neubig 2021).
/// A weight over kLinked is a link.
Alignment linkWords(const Reading& source, std::span<const Span> sourceWords, const Reading& target,
                    std::span<const Span> targetWords);
Alignment linksFrom(const Alignment& cosines);
inline constexpr double kLinked = 0.3;

} // namespace beamscope
