#pragma once

#include <QString>

namespace beamscope {

/// How a token is shown that does not complete its character.
inline const QString kPartOfCharacter = QStringLiteral("…");

/// Whether a piece, such as <0xE4>, stands for one byte of a character that the vocabulary lacks.
inline bool isBytePiece(QStringView piece) {
    return piece.size() == 6 && piece.startsWith(u"<0x") && piece.endsWith('>');
}

/// Whether a piece has such bytes, alone or beside whole characters.
inline bool hasBytePieces(const QString& piece) {
    return piece.contains(u"<0x");
}

/// The piece that has these bytes: whole characters as they are, and other bytes as <0xE4>.
QString pieceOfBytes(QByteArrayView bytes);
/// The other way round, for a piece or several in a row.
QByteArray bytesOfPieces(const QString& pieces);
/// The whole characters of pieces in a row.
QString wholeCharactersOf(const QString& pieces);

} // namespace beamscope
