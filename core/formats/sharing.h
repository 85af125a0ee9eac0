#pragma once

#include "core/formats/paragraph.h"

namespace beamscope {

struct LineEnd {
    const Inline* piece; ///< a Wrap or a Break
    double share;        ///< of the source sentence that came before it
};

/// Shares a translated sentence out over the lines or cues of its source. Each line end goes to a space near its old
/// share of the sentence, by preference after punctuation, outside pairs, or where the translator began a new line.
Inlines shareOut(const Inlines& sentence, const std::vector<LineEnd>& ends);

} // namespace beamscope
