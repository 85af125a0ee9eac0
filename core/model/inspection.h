#pragma once

#include "core/model/model.h"
#include "core/model/n_best.h"

#include <functional>
#include <map>

namespace beamscope {

/// A search with all that it takes to show it. It needs no model, so it can be stored and replayed.
struct Inspection {
    SplitText source;
    AttentionChoice attention;
    Trace trace;
    Token endToken = kNoToken;
    std::map<Token, QString> pieces;       ///< Model::pieceText() of every token in the trace, losers included
    QString model;                         ///< its name, for captions; may be empty
    std::shared_ptr<const NBest> imported; ///< the list that was reranked, if no search made the trace
    /// The letter that an unknown token stands for, or nothing. It is not stored, and may be null.
    std::function<QString(const SplitText& target, int piece)> spell;

    static Inspection of(const Model& model, const Sentence& sentence, Trace trace);

    /// Some toolkits print only the score of a whole hypothesis.
    bool hasTokenScores() const;
    /// With a leading space if it starts a word; empty for the end token and for a token that the trace lacks.
    QString piece(Token token) const;
    /// As Model::join() and Model::text(), but an unknown token has a text: its letter if that can be told, else the
    /// next characters of the source that the model lacks, else �.
    SplitText join(std::span<const Token> tokens) const;
    QString text(std::span<const Token> tokens) const;
};

/// The entry that a search would make of a token after a prefix, whose attention must be known. It has no parent yet.
Entry entryAfter(const Prefix& prefix, Token token, bool finished, double logProb, const SearchOptions& options);

} // namespace beamscope
