#pragma once

#include "core/text/language.h"
#include "core/text/span.h"

#include <vector>

namespace beamscope {

struct Line {
    Span span;           ///< without its line end
    Span content;        ///< without indentation, quote marks, list marker and trailing space; empty in fenced code
    bool marked = false; ///< it begins with a list or heading marker
    bool fenced = false; ///< a block of code is open at its end
};

std::vector<Line> findLines(const QString& text);

/// Whether a line opens or closes a block of code.
bool isFence(QStringView line);

inline bool isLineEnd(QChar character) {
    return (character >= u'\n' && character <= u'\r') || character == u'\u0085' || character == QChar::LineSeparator ||
           character == QChar::ParagraphSeparator;
}

/// The column of a terminal at which a text ends, if it starts at `column`.
int columnAfter(QStringView text, int column = 0);

} // namespace beamscope
