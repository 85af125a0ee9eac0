#pragma once

#include "core/analysis/review.h"
#include "ui/export.h"
#include "ui/inspect/beam_places.h"

#include <QFont>

namespace beamscope {

// The figures that need no widget. The state must show a search, and outlive them.

/// With no arrangement, it is the wrapped beam, which has room for twice the leaders.
Figure beamFigure(const InspectState& state, std::optional<Arrangement> tree, const BeamDetail& detail = {});

/// The source with a bar over each word. The review may be null.
Figure coverageFigure(const InspectState& state, const Review* review);

/// A slide whose caption has the source, the model, the settings, and the step and hypothesis if they are not the last
/// and the best.
Export slideExport(Figure figure, const InspectState& state);

/// Whether a source is too long for its tree and its heatmap to be read in so many pixels.
bool isLongSentence(const QString& source, const QFont& font, int width);

} // namespace beamscope
