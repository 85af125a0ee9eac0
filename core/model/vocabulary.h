#pragma once

#include "core/model/split_text.h"
#include "core/model/splitter.h"

#include <QHash>
#include <QSet>
#include <QStringList>

#include <memory>

namespace beamscope {

/// One language's pieces: a tokenizer, and the ids that the network knows them by.
class Vocabulary {
public:
    /// `modelPath` is a SentencePiece model, packed or not, or a tokenizer.json. `tablePath` is a vocab.json that gives
    /// the pieces their ids; with none, the ids are the model's own. Throws Error.
    explicit Vocabulary(const QString& modelPath, const QString& tablePath = {});
    /// For texts that stand within a language model's prompt, after a space or not.
    Vocabulary(std::shared_ptr<const Splitter> splitter, Token end, bool afterSpace);

    /// fairseq's numbering: <s>, <pad>, </s> and <unk>, then SentencePiece's pieces, each one later than it has them.
    void useFairseqIds();
    /// Makes a piece one that has no text and is never written, such as a language tag. A new piece gets the next id.
    Token addSpecial(const QString& piece);
    /// From now on, encode() reads curly quotes and dashes that the vocabulary lacks as the plain characters.
    void readPunctuationPlainly();

    int size() const { return size_; }
    /// One more than the last id that has text.
    int textSize() const;
    Token unknown() const { return unknown_; }
    Token end() const { return end_; }
    /// The id of a piece as the vocabulary writes it, or kNoToken.
    Token idOf(const QString& piece) const;
    /// Its id in the tokenizer, which lists frequent pieces first even where the network has another order.
    int rankOf(Token token) const;
    /// The tokens with which a language model ends its answer, or at least its line: control pieces and line breaks.
    std::vector<Token> endings() const;
    /// In the order of their ids.
    QStringList piecesLike(const QRegularExpression& pattern) const;
    /// The share of the SentencePiece model's pieces that the table gives no id.
    double shareWithoutId() const;

    std::vector<Piece> encode(const QString& text) const;
    /// With a leading space if it starts a word; empty for a special token.
    QString pieceText(Token token) const;
    /// Whether a translation may hold the token.
    bool isWritten(Token token) const;
    /// Joins tokens, and adds their places in the text to `pieces` if that is given.
    QString decode(std::span<const Token> tokens, std::vector<Piece>* pieces = nullptr) const;

private:
    void assign(const QString& piece, Token id);
    void readTable(const QString& path);
    QString pieceOf(Token token) const;
    std::vector<Piece> encodeAsItIs(const QString& text) const;

    std::shared_ptr<const Splitter> splitter_;
    bool ownIds_; ///< pieces that are not in `ids_` have the splitter's id plus `shift_`
    bool afterSpace_ = false;
    int shift_ = 0;
    QHash<QString, Token> ids_;
    QHash<Token, QString> pieces_; ///< the other way round
    QSet<Token> special_;
    QHash<QChar, QString> plainer_;
    int size_ = 0;
    Token unknown_ = kNoToken;
    Token end_ = kNoToken;
};

} // namespace beamscope
