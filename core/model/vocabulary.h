#pragma once

#include "core/model/split_text.h"

#include <QHash>
#include <QStringList>

#include <memory>

namespace sentencepiece {
class SentencePieceProcessor;
}

namespace beamscope {

/// One language's pieces: a SentencePiece model, and for Marian the table that gives its pieces their ids.
class Vocabulary {
public:
    /// With no `tablePath`, the ids are SentencePiece's own. Throws Error.
    explicit Vocabulary(const QString& modelPath, const QString& tablePath = {});

    int size() const { return static_cast<int>(texts_.size()); }
    Token unknown() const { return unknown_; }
    /// The id of a piece as the vocabulary writes it, or kNoToken.
    Token idOf(const QString& piece) const { return ids_.value(piece, kNoToken); }
    QStringList pieces() const { return ids_.keys(); }

    std::vector<Piece> encode(const QString& text) const;
    /// With a leading space if it starts a word; empty for a special token.
    QString pieceText(Token token) const { return texts_.value(token); }
    /// Joins tokens, and adds their places in the text to `pieces` if that is given.
    QString decode(std::span<const Token> tokens, std::vector<Piece>* pieces = nullptr) const;
    QStringList commonWords(int count) const;

private:
    std::shared_ptr<sentencepiece::SentencePieceProcessor> splitter_;
    QHash<QString, Token> ids_;
    QStringList texts_; ///< [id]
    Token unknown_ = kNoToken;
};

} // namespace beamscope
