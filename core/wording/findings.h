#pragma once

#include "core/analysis/review.h"

namespace beamscope {

/// "Left out".
QString titleOf(FindingKind kind);

/// A finding's cause as a sentence of plain text.
QString reasonOf(const Finding& finding);

/// A text with its %1, %2 and so on replaced by values, which are never read as such marks themselves.
QString filledIn(const QString& pattern, const QStringList& values);

} // namespace beamscope
