#pragma once

#include "core/search/step_model.h"
#include "core/text/span.h"

#include <QStringList>

#include <functional>

namespace beamscope {

struct Piece {
    Token id = kNoToken;
    Span span; ///< without the space before it; empty for a lone space and for the end token
    int word = 0;
    bool unknown = false; ///< the vocabulary lacks these characters
    bool operator==(const Piece&) const = default;
};

/// A word or a punctuation mark. Words that one piece straddles count as one.
struct Word {
    Span span;
    int firstPiece = 0;
    int endPiece = 0;
    bool operator==(const Word&) const = default;
};

/// A text with the model's pieces and the reader's words. Each piece belongs to exactly one word; an end token is a
/// word of its own with an empty span.
struct SplitText {
    QString text;
    std::vector<Piece> pieces;
    std::vector<Word> words;

    /// Finds the words of pieces that have their spans.
    static SplitText from(QString text, std::vector<Piece> pieces);

    std::vector<Token> tokens() const;
    QString wordText(int word) const { return words[word].span.of(text); }
    bool operator==(const SplitText&) const = default;
};

/// The sentences before one, with their translations. Only a language model reads them.
struct Context {
    QStringList sources;
    QStringList targets;

    /// Adds the next pair, and keeps the last `most`.
    void add(const QString& source, const QString& target, int most);
    bool operator==(const Context&) const = default;
};

/// Detokenises: the text of tokens whose pieces `pieceText` gives, each with a leading space if it starts a word.
/// In a piece, <0xE4> and the like are bytes of UTF-8. `pieces`, if given, gets each token's place; one that has no
/// text and is not `end` counts as unknown.
QString joinPieces(std::span<const Token> tokens, const std::function<QString(Token)>& pieceText, Token end,
                   std::vector<Piece>* pieces = nullptr);

} // namespace beamscope
