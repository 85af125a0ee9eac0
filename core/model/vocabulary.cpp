#include "core/model/vocabulary.h"

#include "core/common/error.h"
#include "core/common/files.h"

#include <QRegularExpression>

#include <algorithm>

namespace beamscope {
namespace {

constexpr QChar kWordStart(0x2581);

/// What Moses, which prepared the text of OPUS-MT and other models, turns these characters into.
const std::vector<std::pair<QString, QString>> kPlainPunctuation{
    {"’‘‚‛ʼ‹›", "'"}, {"“”„‟«»", "\""}, {"–‒‐‑−", "-"}, {"—―", " - "}};

/// French sets these inside its quotation marks, and plain quotation marks go without them.
bool isNoBreakSpace(QChar character) {
    return character == QChar::Nbsp || character == QChar(0x202F);
}

} // namespace

Vocabulary::Vocabulary(const QString& modelPath, const QString& tablePath)
    : splitter_(sentencePieces(modelPath)), ownIds_(tablePath.isEmpty()) {
    if (ownIds_)
        size_ = splitter_->size();
    else
        readTable(tablePath);
    unknown_ = idOf("<unk>");
    end_ = idOf("</s>");
    if (unknown_ == kNoToken)
        throw Error(QString("%1 has no <unk> piece.").arg(ownIds_ ? modelPath : tablePath));
}

Vocabulary::Vocabulary(std::shared_ptr<const Splitter> splitter, Token end, bool afterSpace)
    : splitter_(std::move(splitter)), ownIds_(true), afterSpace_(afterSpace), size_(splitter_->size()), end_(end) {}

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
    const Token own = splitter_->idOf(piece);
    return own == kNoToken ? kNoToken : own + shift_;
}

QString Vocabulary::pieceOf(Token token) const {
    const int own = token - shift_;
    if (!ownIds_ || pieces_.contains(token) || own < 0 || own >= splitter_->size())
        return pieces_.value(token);
    return splitter_->pieceOf(own);
}

int Vocabulary::rankOf(Token token) const {
    const Token own = token == unknown_ ? kNoToken : ownIds_ ? token - shift_ : splitter_->idOf(pieces_.value(token));
    return own < 0 ? splitter_->size() : own;
}

std::vector<Token> Vocabulary::endings() const {
    std::vector<Token> tokens;
    for (Token token = 0; token < size_; ++token)
        if (pieceText(token).isEmpty() &&
            (splitter_->isControl(token) || pieceOf(token).remove(kWordStart).trimmed().isEmpty()))
            tokens.push_back(token);
    return tokens;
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
    for (int own = 0; own < splitter_->size(); ++own)
        if (!splitter_->isControl(own) && idOf(splitter_->pieceOf(own)) == kNoToken)
            ++missing;
    return missing / splitter_->size();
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
    const int lead = afterSpace_ && !text.isEmpty() ? 1 : 0;
    std::vector<Piece> pieces;
    for (const auto& [own, place, lacking] : splitter_->split(QString(lead, ' ') + text)) {
        Span span{std::max(0, place.start - lead), std::max(0, place.end - lead)};
        while (span.start < span.end && text[span.start].isSpace())
            ++span.start;
        const Token id = !ownIds_ ? ids_.value(lacking.isEmpty() ? splitter_->pieceOf(own) : lacking, unknown_)
                         : !lacking.isEmpty() && unknown_ != kNoToken ? unknown_
                                                                      : own + shift_;
        pieces.push_back({.id = id, .span = span, .unknown = id == unknown_ || (ownIds_ && !lacking.isEmpty())});
    }
    return pieces;
}

QString Vocabulary::pieceText(Token token) const {
    QString piece = pieceOf(token);
    const bool control =
        ownIds_ && !piece.isEmpty() && !pieces_.contains(token) && splitter_->isControl(token - shift_);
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
