#pragma once

#include "core/text/lines.h"

namespace beamscope {

/// The stretches, each from one line's end to another's start, at which text that was copied from a paged document
/// breaks off in mid-sentence for a page number and a running head. One that reaches the text's end may yet become one.
std::vector<Span> findPageTurns(const QString& text, const std::vector<Line>& lines);

/// A stretch of whole lines, grown by the page turns at its edges.
Span withPageTurns(const QString& text, Span block);

} // namespace beamscope
