#pragma once

#include "core/text/segment.h"

namespace beamscope {

/// What stands before a segment's translation. Sentences that touch in Chinese are parted by a space in English.
QString gapBefore(const Segment& segment, const Segment* previous, bool targetHasSpaces);

/// Joins the translations of a text's segments, and wraps those again whose paragraphs were wrapped.
class LayoutWriter {
public:
    /// The text to append for the next segment. Only spaces become line breaks.
    QString add(const QString& gap, const QString& translation, const Wrap& wrap);

private:
    int column_ = 0;
};

} // namespace beamscope
