#pragma once

#include "core/text/span.h"

#include <vector>

namespace beamscope {

struct Line {
    Span span;           ///< without its line end
    Span content;        ///< without indentation, quote marks, list marker and trailing space; empty in fenced code
    bool marked = false; ///< it begins with a list or heading marker
};

std::vector<Line> findLines(const QString& text);

/// [lines]: whether the line runs on into the next, as in hard-wrapped prose. When in doubt, it does not.
std::vector<bool> findWraps(const QString& text, const std::vector<Line>& lines);

/// Whether a line opens or closes a block of code.
bool isFence(QStringView line);

/// False for a blank line and for one too long to have been wrapped. No decision looks past such a line.
bool mayBeWrapped(QStringView line);

} // namespace beamscope
