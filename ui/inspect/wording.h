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
QString formulaLegend(const SearchOptions& options, bool weighted);

/// The tooltip of a node: how it fared, and who came nearest to a place at its step.
QString nodeTip(const InspectState& state, const BeamNode& node);

/// What the marks of a view mean.
QString treeLegend();
QString wrappedLegend();
QString coverageLegend();

/// The model, the scoring with its weights, and the beam, for a caption.
QString settingsText(const Inspection& inspection);

} // namespace beamscope
