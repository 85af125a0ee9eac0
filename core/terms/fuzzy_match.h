#pragma once

#include "core/text/span.h"

#include <QHash>

#include <vector>

namespace beamscope {

/// The least similarity of a match that is offered.
inline constexpr double kLeastSimilarity = 0.7;

struct Similarity {
    double score = 0; ///< 1 less the edit distance in words and marks over the longer text's number of them
    std::vector<Span> onlyInA;
    std::vector<Span> onlyInB;
};

Similarity compareTexts(const QString& a, const QString& b);

/// Finds the few texts among many that may be similar to a given one.
class FuzzyIndex {
public:
    /// Texts are numbered from 0 in the order in which they are added.
    void add(const QString& text);
    int size() const { return static_cast<int>(starts_.size()) - 1; }

    /// The texts that share most of its words, most first.
    std::vector<int> candidates(const QString& text, int count) const;

private:
    QHash<uint, std::vector<int>> holders_; ///< from a word's hash to the texts that have it
    std::vector<uint> words_;               ///< each text's hashes, sorted
    std::vector<int> starts_{0};            ///< [texts + 1], into words_
};

} // namespace beamscope
