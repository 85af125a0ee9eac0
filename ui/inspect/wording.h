#pragma once

#include "ui/inspect/beam_layout.h"

namespace beamscope {

/// "Coverage score (CS)".
QString scoringTitle(const Scoring& scoring);
/// What the scoring does, for a tooltip.
QString scoringHelp(const Scoring& scoring);

/// "s = 0.90 · log P + 0.10 · c", with the settings' numbers.
QString scoreFormula(const SearchOptions& options);
/// One line for each symbol of that formula.
QString formulaLegend(const SearchOptions& options);

/// The tooltip of a node: how it fared, and who came nearest to a place at its step.
QString nodeTip(const InspectState& state, const BeamNode& node);

/// A text, with the stretches in which it differs from another.
struct Contrast {
    QString text;
    std::vector<Span> changed;
    std::vector<int> gaps;   ///< positions at which only the other has words
    std::vector<Span> words; ///< [words]; empty for one that gave way to an ellipsis
};

/// With a `context` of 0 or more, words further than that from any difference become an ellipsis.
Contrast contrast(const SplitText& text, const SplitText& other, int context = -1);

} // namespace beamscope
