#pragma once

#include "core/model/model.h"

#include <map>

namespace beamscope {

/// A search with all that it takes to show it. It needs no model, so it can be stored and replayed.
struct Inspection {
    SplitText source;
    AttentionChoice attention;
    Trace trace;
    Token endToken = kNoToken;
    std::map<Token, QString> pieces; ///< Model::pieceText() of every token in the trace, losers included

    static Inspection of(const Model& model, const Sentence& sentence, Trace trace);

    /// With a leading space if it starts a word; empty for the end token and for a token that the trace lacks.
    QString piece(Token token) const;
    /// As Model::join() and Model::text().
    SplitText join(std::span<const Token> tokens) const;
    QString text(std::span<const Token> tokens) const;
};

} // namespace beamscope
