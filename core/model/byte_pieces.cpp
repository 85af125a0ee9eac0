#include "core/model/byte_pieces.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace beamscope {

QString pieceOfBytes(QByteArrayView bytes) {
    QString piece;
    while (!bytes.isEmpty()) {
        const auto first = static_cast<unsigned char>(bytes.front());
        const QByteArrayView character = bytes.first(std::clamp<qsizetype>(std::countl_one(first), 1, bytes.size()));
        const bool whole = character.isValidUtf8();
        // Behind a space, a byte order mark is kept.
        piece +=
            whole ? QString::fromUtf8(' ' + character.toByteArray()).sliced(1) : QString::asprintf("<0x%02X>", first);
        bytes = bytes.sliced(whole ? character.size() : 1);
    }
    return piece;
}

QByteArray bytesOfPieces(const QString& pieces) {
    QByteArray bytes;
    QStringView rest = pieces;
    for (qsizetype at = 0; (at = rest.indexOf(u"<0x", at)) >= 0;) {
        if (!isBytePiece(rest.mid(at, 6))) {
            ++at;
            continue;
        }
        bytes += rest.first(at).toUtf8() + QByteArray::fromHex(rest.sliced(at + 3, 2).toLatin1());
        rest = rest.sliced(std::exchange(at, 0) + 6);
    }
    return bytes + rest.toUtf8();
}

QString wholeCharactersOf(const QString& pieces) {
    return hasBytePieces(pieces) ? QString::fromUtf8(bytesOfPieces(pieces)).remove(QChar::ReplacementCharacter)
                                 : pieces;
}

} // namespace beamscope
