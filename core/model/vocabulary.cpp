#include "core/model/vocabulary.h"

#include "core/common/error.h"
#include "core/common/files.h"

#include <sentencepiece_processor.h>

#include <algorithm>

namespace beamscope {
namespace {

constexpr QChar kWordStart(0x2581);

/// For each byte of UTF-8, and for its end, the position in the same text as UTF-16.
std::vector<int> utf16Positions(const std::string& utf8) {
    std::vector<int> positions{0};
    for (const unsigned char byte : utf8)
        positions.push_back(positions.back() + (byte >= 0xF0 ? 2 : static_cast<int>((byte & 0xC0U) != 0x80)));
    return positions;
}

/// A file that is cut between two pieces still parses. But a whole one has its normalisation rules after them.
bool hasNormalisationRules(const QByteArray& protobuf) {
    constexpr char rulesField = 0x1A;
    for (qsizetype at = 0; at < protobuf.size();) {
        if (protobuf[at++] == rulesField)
            return true;
        qsizetype length = 0;
        for (int shift = 0, more = 1; more != 0 && shift < 35 && at < protobuf.size(); shift += 7) {
            more = protobuf[at] & 0x80;
            length |= qsizetype{protobuf[at++] & 0x7F} << shift;
        }
        at += length;
    }
    return false;
}

} // namespace

Vocabulary::Vocabulary(const QString& modelPath, const QString& tablePath)
    : splitter_(std::make_shared<sentencepiece::SentencePieceProcessor>()) {
    const QByteArray bytes = readFile(modelPath);
    if (!hasNormalisationRules(bytes) || !splitter_->LoadFromSerializedProto(bytes.toStdString()).ok())
        throw Error(QString("%1 is not a SentencePiece model, or is cut off.").arg(modelPath));
    if (tablePath.isEmpty()) {
        for (Token id = 0; id < splitter_->GetPieceSize(); ++id)
            ids_.insert(QString::fromStdString(splitter_->IdToPiece(id)), id);
    } else {
        const QJsonObject table = readJson(tablePath);
        for (auto it = table.begin(); it != table.end(); ++it) {
            const Token id = it.value().toInt(-1);
            if (id < 0 || id > 2 * table.size())
                throw Error(QString("%1 gives \"%2\" an id that is out of range.").arg(tablePath, it.key()));
            ids_.insert(it.key(), id);
        }
    }
    unknown_ = idOf("<unk>");
    if (unknown_ == kNoToken)
        throw Error(QString("%1 has no <unk> piece.").arg(tablePath.isEmpty() ? modelPath : tablePath));

    texts_.resize(*std::max_element(ids_.cbegin(), ids_.cend()) + 1);
    for (auto it = ids_.cbegin(); it != ids_.cend(); ++it)
        if (it.key() != u"<unk>" && it.key() != u"</s>" && it.key() != u"<s>" && it.key() != u"<pad>")
            texts_[it.value()] = QString(it.key()).replace(kWordStart, ' ');
}

std::vector<Piece> Vocabulary::encode(const QString& text) const {
    // A lone surrogate becomes one replacement character, so positions still match.
    const std::string utf8 = text.toStdString();
    const std::vector<int> positions = utf16Positions(utf8);
    const sentencepiece::ImmutableSentencePieceText split = splitter_->EncodeAsImmutableProto(utf8);
    std::vector<Piece> pieces;
    for (const auto& piece : split.pieces()) {
        Span span{positions[piece.begin()], positions[piece.end()]};
        while (span.start < span.end && text[span.start].isSpace())
            ++span.start;
        const Token id = ids_.value(QString::fromStdString(piece.piece()), unknown_);
        pieces.push_back({.id = id, .span = span, .unknown = id == unknown_});
    }
    return pieces;
}

QString Vocabulary::decode(std::span<const Token> tokens, std::vector<Piece>* pieces) const {
    return joinPieces(tokens, std::bind_front(&Vocabulary::pieceText, this), idOf("</s>"), pieces);
}

QStringList Vocabulary::commonWords(int count) const {
    // SentencePiece lists its pieces from common to rare. Scripts without spaces have no mark on a word's start.
    QStringList words;
    for (int id = 0; id < splitter_->GetPieceSize() && words.size() < count; ++id) {
        QString piece = QString::fromStdString(splitter_->IdToPiece(id));
        const bool starts = piece.startsWith(kWordStart);
        piece.remove(kWordStart);
        const bool unspaced = !piece.isEmpty() && piece.front().script() == QChar::Script_Han;
        const bool letters = std::all_of(piece.cbegin(), piece.cend(), [](QChar c) { return c.isLetter(); });
        if (letters && (unspaced ? piece.size() >= 2 : starts && piece.size() >= 4))
            words << piece;
    }
    return words;
}

} // namespace beamscope
