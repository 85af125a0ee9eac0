#pragma once

#include "core/text/span.h"

#include <QRegularExpression>

namespace beamscope {

inline Span spanOf(const QRegularExpressionMatch& match, int group = 0) {
    return {static_cast<int>(match.capturedStart(group)), static_cast<int>(match.capturedEnd(group))};
}

/// A span without the space at its ends.
inline Span trimmed(const QString& text, Span span) {
    while (span.start < span.end && text[span.start].isSpace())
        ++span.start;
    while (span.start < span.end && text[span.end - 1].isSpace())
        --span.end;
    return span;
}

} // namespace beamscope
