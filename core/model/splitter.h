#pragma once

#include "core/search/step_model.h"
#include "core/text/span.h"

#include <memory>

namespace beamscope {

/// A tokenizer, with its own ids. Its pieces have ▁ or a space for a space, and <0xE4> for a byte of a character.
class Splitter {
public:
    struct Part {
        Token id;
        Span span;
        QString lacking; ///< for an unknown piece: what it would be called
    };

    virtual ~Splitter() = default;
    virtual int size() const = 0;
    /// kNoToken if there is no such piece.
    virtual Token idOf(const QString& piece) const = 0;
    virtual QString pieceOf(Token id) const = 0;
    /// Whether a piece is a signal to the model, and no text.
    virtual bool isControl(Token id) const = 0;
    /// No text makes a control piece. A character belongs to the piece that completes it.
    virtual std::vector<Part> split(const QString& text) const = 0;
};

/// `path` is a SentencePiece model, packed or not, or a tokenizer.json that stands for one. Throws Error.
std::shared_ptr<const Splitter> sentencePieces(const QString& path);

/// For each byte of UTF-8, and for its end, the position in the same text as UTF-16. A character counts from its last
/// byte on.
std::vector<int> utf16Positions(QByteArrayView utf8);

} // namespace beamscope
