#include "core/analysis/coverage_table.h"

#include <algorithm>

namespace beamscope {

bool CoverageTable::operator==(const CoverageTable& other) const {
    return rows == other.rows && columns == other.columns && weights.weights == other.weights.weights &&
           terms == other.terms && beta == other.beta;
}

CoverageTable coverageTable(const SplitText& source, const SplitText& target, const Hypothesis& hypothesis,
                            const AttentionChoice& attention, const SearchOptions& options, Grain grain) {
    CoverageTable table{.weights = alignPieces(hypothesis, attention),
                        .terms = options.scoring.final,
                        .beta = options.beta,
                        .score = hypothesis.measures.coverageScore,
                        .penalty = hypothesis.measures.coveragePenalty};
    if (grain == Grain::Words) {
        table.weights = alignWords(table.weights, source, target);
        for (int word = 0; word < source.words.size(); ++word)
            table.rows.push_back({source.wordText(word), word});
        for (int word = 0; word < target.words.size(); ++word)
            table.columns.push_back({target.wordText(word), word});
    } else {
        for (const Piece& piece : source.pieces)
            table.rows.push_back({piece.span.of(source.text), piece.word});
        for (const Piece& piece : target.pieces)
            table.columns.push_back({piece.span.of(target.text), piece.word});
    }
    table.columns.back().end = hypothesis.finished;
    for (int row = 0; row < table.rows.size(); ++row)
        table.rows[row].coverage = table.weights.coverage(row);

    const Focus& focus = *hypothesis.foci.back();
    table.weighted = table.terms.cs && focus.weights;
    for (int piece = 0; piece < source.pieces.size() && table.weighted; ++piece) {
        const int word = source.pieces[piece].word;
        table.rows[grain == Grain::Words ? word : piece].weight = focus.weightOf(attention.byWord ? word : piece);
    }
    for (int unit = 0; unit < focus.coverage.size(); ++unit) {
        const int piece = attention.byWord ? source.words[unit].firstPiece : unit;
        CoverageTable::Row& row = table.rows[grain == Grain::Words ? source.pieces[piece].word : piece];
        const std::span logCoverage(&focus.logCoverage[unit], 1);
        row.lift += std::max(0.0, options.beta - focus.coverage[unit]);
        row.score = row.score.value_or(0) + focus.termOf(unit, options.beta);
        row.penalty = row.penalty.value_or(0) + coveragePenalty(logCoverage);
    }
    return table;
}

} // namespace beamscope
