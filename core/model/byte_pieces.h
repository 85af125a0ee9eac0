#pragma once

#include <QString>

namespace beamscope {

/// Whether a piece, such as <0xE4>, stands for one byte of a character that the vocabulary lacks.
inline bool isBytePiece(const QString& piece) {
    return piece.size() == 6 && piece.startsWith(u"<0x") && piece.endsWith('>');
}

} // namespace beamscope
