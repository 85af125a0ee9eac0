#pragma once

#include "core/text/lines.h"
#include "core/text/rewrite.h"

namespace beamscope {

/// [lines]: whether the line runs on into the next, as in hard-wrapped prose. When in doubt, it does not.
std::vector<bool> findWraps(const QString& text, const std::vector<Line>& lines, const QString& language);

/// [lines]: whether the line is a paragraph of its own whatever follows, as a sentence on a line is.
std::vector<bool> findSoleLines(const QString& text, const std::vector<Line>& lines, const QString& language);

/// False for a blank line and for one too long to have been wrapped. No decision looks past such a line.
bool mayBeWrapped(QStringView line);

/// Wrapped lines as one, without their indentation and quote marks, and with broken words whole again.
Rewrite unwrapped(const QString& lines, const QString& language);

} // namespace beamscope
