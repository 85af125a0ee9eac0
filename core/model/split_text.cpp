#include "core/model/split_text.h"

#include "core/model/byte_pieces.h"
#include "core/text/words.h"

#include <QStringDecoder>

#include <algorithm>

namespace beamscope {
namespace {

/// Whether bytes that a model wrote make text. A line break would shift every line after it.
bool isWritable(const QString& decoded) {
    return std::ranges::none_of(
        decoded, [](QChar c) { return c == QChar::ReplacementCharacter || c.category() == QChar::Other_Control; });
}

} // namespace

QString joinPieces(std::span<const Token> tokens, const std::function<QString(Token)>& pieceText, Token end,
                   std::vector<Piece>* pieces) {
    QString text;
    QStringDecoder bytes(QStringDecoder::Utf8); // keeps a character's first bytes until its last one comes
    for (const Token token : tokens) {
        QString piece = pieceText(token);
        bool unknown = piece.isEmpty() && token != end;
        if (hasBytePieces(piece)) {
            piece = bytes(bytesOfPieces(piece));
            unknown = !isWritable(piece);
            if (unknown)
                piece.clear();
        } else {
            bytes.resetState();
        }
        const bool spaced = piece.startsWith(' ');
        text += QStringView(piece).sliced(spaced && text.isEmpty() ? 1 : 0);
        const int stop = static_cast<int>(text.size());
        const int length = static_cast<int>(piece.size()) - (spaced ? 1 : 0);
        if (pieces != nullptr)
            pieces->push_back({.id = token, .span = {stop - length, stop}, .unknown = unknown});
    }
    return text;
}

void Context::add(const QString& source, const QString& target, int most) {
    sources = (sources << source).mid(std::max<qsizetype>(0, targets.size() + 1 - most));
    targets = (targets << target).last(sources.size());
}

SplitText SplitText::from(QString text, std::vector<Piece> pieces) {
    SplitText split{std::move(text), std::move(pieces)};
    const std::vector<Span> readers = findWords(split.text);
    const auto insideWord = [&readers](int position) {
        const auto after = std::ranges::lower_bound(readers, position, {}, &Span::start);
        return after != readers.begin() && std::prev(after)->end > position;
    };
    for (int i = 0; i < split.pieces.size(); ++i) {
        Piece& piece = split.pieces[i];
        const bool last = i + 1 == split.pieces.size();
        const bool closing = last && piece.span.length() == 0 && !piece.unknown;
        // A word that has only a lone space so far goes on into the next piece.
        const bool goesOn =
            i > 0 && !closing && (split.words.back().span.length() == 0 || insideWord(piece.span.start));
        if (!goesOn)
            split.words.push_back({piece.span, i, i});
        Word& word = split.words.back();
        word.span = {word.span.length() == 0 ? piece.span.start : word.span.start, piece.span.end};
        word.endPiece = i + 1;
        piece.word = static_cast<int>(split.words.size()) - 1;
    }
    return split;
}

std::vector<Token> SplitText::tokens() const {
    std::vector<Token> ids(pieces.size());
    std::ranges::transform(pieces, ids.begin(), &Piece::id);
    return ids;
}

} // namespace beamscope
