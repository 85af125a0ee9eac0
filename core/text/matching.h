#pragma once

#include "core/text/span.h"

#include <QRegularExpression>

namespace beamscope {

inline Span spanOf(const QRegularExpressionMatch& match, int group = 0) {
    return {static_cast<int>(match.capturedStart(group)), static_cast<int>(match.capturedEnd(group))};
}

/// A match that begins exactly at a position. Unlike a plain match, it does not check the whole text anew.
inline QRegularExpressionMatch matchAt(const QRegularExpression& pattern, const QString& text, int position) {
    return pattern.match(text, position, QRegularExpression::NormalMatch,
                         QRegularExpression::AnchorAtOffsetMatchOption |
                             QRegularExpression::DontCheckSubjectStringMatchOption);
}

/// The text with what `replacement(match)` gives in place of each match, from the first to the last.
template <typename Replace>
QString replacedMatches(const QString& text, const QRegularExpression& pattern, const Replace& replacement) {
    QString result;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : pattern.globalMatch(text)) {
        result += text.sliced(done, match.capturedStart() - done);
        result += replacement(match);
        done = match.capturedEnd();
    }
    return result + text.sliced(done);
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
