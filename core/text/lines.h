#pragma once

#include "core/text/language.h"

namespace beamscope {

inline bool isLineEnd(QChar character) {
    return QStringView(u"\n\r\v\f\u0085\u2028\u2029").contains(character);
}

/// How wide a character is in a terminal.
inline int columnsOf(QChar character) {
    return character.isMark() ? 0 : isUnspaced(character) ? 2 : 1;
}

} // namespace beamscope
