#pragma once

#include "core/model/alignment.h"

#include <optional>

namespace beamscope {

/// One hypothesis's attention and coverage as they are drawn. Each row of weights adds up to the row's coverage, and
/// the rows' terms add up to the hypothesis's own.
struct CoverageTable {
    struct Row {
        QString text;
        int word = 0; ///< in the source
        double coverage = 0;
        double lift = 0;   ///< what the floor β adds to it
        double weight = 1; ///< w: how much it counts in the coverage score
        /// Σ w · log max(c, β) and Σ log min(c, 1) over the row's units. Where a word is one unit, only its first piece
        /// has them.
        std::optional<double> score;
        std::optional<double> penalty;
        bool operator==(const Row&) const = default;
    };
    struct Column {
        QString text; ///< empty for the end token
        int word = 0; ///< in the translation
        bool end = false;
        bool operator==(const Column&) const = default;
    };

    std::vector<Row> rows;
    std::vector<Column> columns;
    Alignment weights;     ///< [rows][columns]
    Terms terms;           ///< those that the scoring uses
    bool weighted = false; ///< whether any row may count less than fully
    double beta = 0;
    double score = 0;   ///< c
    double penalty = 0; ///< CP

    bool operator==(const CoverageTable& other) const;
};

enum class Grain { Words, Pieces };

/// `target` is the hypothesis's tokens, joined.
CoverageTable coverageTable(const SplitText& source, const SplitText& target, const Hypothesis& hypothesis,
                            const AttentionChoice& attention, const SearchOptions& options, Grain grain = Grain::Words);

} // namespace beamscope
