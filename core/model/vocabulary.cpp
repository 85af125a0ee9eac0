#include "core/model/vocabulary.h"

#include "core/common/error.h"
#include "core/common/files.h"
#include "core/model/checkpoint/unpack.h"
#include "core/model/tokenizer_json.h"

#include <QRegularExpression>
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

/// What Moses, which prepared the text of OPUS-MT and other models, turns these characters into.
const std::vector<std::pair<QString, QString>> kPlainPunctuation{
    {"’‘‚‛ʼ‹›", "'"}, {"“”„‟«»", "\""}, {"–‒‐‑−", "-"}, {"—―", " - "}};

/// French sets these inside its quotation marks, and plain quotation marks go without them.
bool isNoBreakSpace(QChar character) {
    return character == QChar::Nbsp || character == QChar(0x202F);
}

} // namespace

Vocabulary::Vocabulary(const QString& modelPath, const QString& tablePath)
    : splitter_(std::make_shared<sentencepiece::SentencePieceProcessor>()), ownIds_(tablePath.isEmpty()) {
    const QByteArray bytes = modelPath.endsWith(".json") ? sentencePieceModelOf(modelPath) : readUnpacked(modelPath);
    if (!hasNormalisationRules(bytes) ||
        !splitter_->LoadFromSerializedProto({bytes.data(), static_cast<std::size_t>(bytes.size())}).ok())
        throw Error(QString("%1 is not a SentencePiece model, or is cut off.").arg(modelPath));
    if (ownIds_)
        size_ = splitter_->GetPieceSize();
    else
        readTable(tablePath);
    unknown_ = idOf("<unk>");
    end_ = idOf("</s>");
    if (unknown_ == kNoToken)
        throw Error(QString("%1 has no <unk> piece.").arg(ownIds_ ? modelPath : tablePath));
}

void Vocabulary::readTable(const QString& path) {
    const QJsonObject table = readJson(path);
    for (auto it = table.begin(); it != table.end(); ++it) {
        const Token id = it.value().toInt(-1);
        if (id < 0 || id > 2 * table.size())
            throw Error(QString("%1 gives \"%2\" an id that is out of range.").arg(path, it.key()));
        assign(it.key(), id);
    }
}

void Vocabulary::assign(const QString& piece, Token id) {
    ids_.insert(piece, id);
    pieces_.insert(id, piece);
    size_ = std::max(size_, id + 1);
}

void Vocabulary::useFairseqIds() {
    shift_ = 1;
    size_ += shift_;
    for (Token id = 0; const char* piece : {"<s>", "<pad>", "</s>", "<unk>"})
        assign(piece, id++);
    unknown_ = idOf("<unk>");
    end_ = idOf("</s>");
}

Token Vocabulary::addSpecial(const QString& piece) {
    if (idOf(piece) == kNoToken)
        assign(piece, size_);
    return *special_.insert(idOf(piece));
}

void Vocabulary::readPunctuationPlainly() {
    for (const auto& [characters, plain] : kPlainPunctuation)
        for (const QChar character : characters)
            if (std::ranges::any_of(encodeAsItIs(QString("a%1a").arg(character)), [](const Piece& piece) {
                    return piece.unknown && piece.span.start <= 1 && piece.span.end > 1;
                }))
                plainer_[character] = plain;
}

int Vocabulary::textSize() const {
    int count = size_;
    while (count > 0 && pieceText(count - 1).isEmpty())
        --count;
    return count;
}

Token Vocabulary::idOf(const QString& piece) const {
    if (!ownIds_ || ids_.contains(piece))
        return ids_.value(piece, kNoToken);
    const std::string utf8 = piece.toStdString();
    const int own = splitter_->PieceToId(utf8);
    return splitter_->IdToPiece(own) == utf8 ? own + shift_ : kNoToken;
}

QString Vocabulary::pieceOf(Token token) const {
    const int own = token - shift_;
    if (!ownIds_ || pieces_.contains(token) || own < 0 || own >= splitter_->GetPieceSize())
        return pieces_.value(token);
    return QString::fromStdString(splitter_->IdToPiece(own));
}

QStringList Vocabulary::piecesLike(const QRegularExpression& pattern) const {
    QStringList found;
    for (Token token = 0; token < size_; ++token)
        if (const QString piece = pieceOf(token); pattern.match(piece).hasMatch())
            found << piece;
    return found;
}

double Vocabulary::shareWithoutId() const {
    double missing = 0;
    for (int own = 0; own < splitter_->GetPieceSize(); ++own)
        if (!splitter_->IsControl(own) && idOf(QString::fromStdString(splitter_->IdToPiece(own))) == kNoToken)
            ++missing;
    return missing / splitter_->GetPieceSize();
}

std::vector<Piece> Vocabulary::encode(const QString& text) const {
    if (plainer_.isEmpty())
        return encodeAsItIs(text);
    QString plain;
    std::vector<int> origins; // [characters of `plain`]: their places in `text`
    for (int at = 0; at < text.size(); ++at) {
        const auto isPlained = [&](int place, QChar mark) {
            return place >= 0 && place < text.size() && text[place] == mark && plainer_.contains(mark);
        };
        if (!isNoBreakSpace(text[at]) || !(isPlained(at - 1, u'«') || isPlained(at + 1, u'»')))
            plain += plainer_.value(text[at], text[at]);
        origins.resize(plain.size(), at);
    }
    origins.push_back(static_cast<int>(text.size()));
    std::vector<Piece> pieces = encodeAsItIs(plain);
    for (Piece& piece : pieces) {
        const int start = origins[piece.span.start];
        piece.span = {start, piece.span.length() == 0 ? start : origins[piece.span.end - 1] + 1};
    }
    return pieces;
}

std::vector<Piece> Vocabulary::encodeAsItIs(const QString& text) const {
    // A lone surrogate becomes one replacement character, so positions still match.
    const std::string utf8 = text.toStdString();
    const std::vector<int> positions = utf16Positions(utf8);
    const sentencepiece::ImmutableSentencePieceText split = splitter_->EncodeAsImmutableProto(utf8);
    std::vector<Piece> pieces;
    for (const auto& piece : split.pieces()) {
        Span span{positions[piece.begin()], positions[piece.end()]};
        while (span.start < span.end && text[span.start].isSpace())
            ++span.start;
        const auto own = static_cast<int>(piece.id());
        const Token id = !ownIds_                    ? ids_.value(QString::fromStdString(piece.piece()), unknown_)
                         : splitter_->IsUnknown(own) ? unknown_
                                                     : own + shift_;
        pieces.push_back({.id = id, .span = span, .unknown = id == unknown_});
    }
    return pieces;
}

QString Vocabulary::pieceText(Token token) const {
    QString piece = pieceOf(token);
    const bool control =
        ownIds_ && !piece.isEmpty() && !pieces_.contains(token) && splitter_->IsControl(token - shift_);
    const bool breaksLine = piece.contains('\n') || piece.contains('\r');
    if (control || breaksLine || special_.contains(token) || token == unknown_ || token == end_ || piece == u"<s>" ||
        piece == u"<pad>")
        return {};
    return piece.replace(kWordStart, ' ');
}

bool Vocabulary::isWritten(Token token) const {
    return token == end_ || token == unknown_ || !pieceText(token).isEmpty();
}

QString Vocabulary::decode(std::span<const Token> tokens, std::vector<Piece>* pieces) const {
    return joinPieces(tokens, std::bind_front(&Vocabulary::pieceText, this), end_, pieces);
}

} // namespace beamscope
