#pragma once

#include "core/analysis/review.h"

namespace beamscope {

/// "Left out".
QString titleOf(FindingKind kind);
/// Its kind's title, or a closer one: "Sentence left out".
QString titleOf(const Finding& finding);
/// "critical", as in JSON.
QString nameOf(Severity severity);

/// A finding's cause as a sentence of plain text.
QString reasonOf(const Finding& finding);

/// "omissions, repeats and quantities": what was looked for.
QString listOf(const KindSet& checked);
/// What to say when nothing was found. It names what was checked, and says so if the meaning was not.
QString allClear(const KindSet& checked);

/// A text with its %1, %2 and so on replaced by values, which are never read as such marks themselves.
QString filledIn(const QString& pattern, const QStringList& values);

} // namespace beamscope
