#pragma once

#include "core/model/model.h"
#include "core/search/beam_search.h"
#include "core/terms/term.h"

namespace beamscope {

/// What the user has told a search to do. A plain value, so undo keeps copies.
struct Steering {
    std::vector<Token> prefix; ///< every hypothesis begins with these
    /// Words or phrases that no token may complete, in any case and however they are split into pieces.
    QStringList bans;
    bool noRepeats = false;  ///< no run of four tokens may come twice
    bool onlyText = false;   ///< neither the unknown token nor an empty translation
    std::vector<Term> terms; ///< to be used wherever their sources stand
    Context context;
    bool operator==(const Steering&) const = default;
};

/// The end of a prefix's text, of more than `length` characters if there are, and the same once `next` has followed.
/// Both have whole characters only.
std::pair<QString, QString> endsOfText(const Model& model, const Prefix& prefix, Token next, qsizetype length);

/// The model must outlive the constraints. Bans do not hold within the prefix.
Constraints constraintsFor(const Model& model, const Steering& steering);

/// The same with the terms, which depend on the sentence.
Constraints constraintsFor(const Model& model, const Sentence& sentence, const Steering& steering);

/// One whole search, which reports after every step so that more urgent work can pass it. Throws Cancelled.
Trace steeredSearch(const Model& model, const Sentence& sentence, const SearchOptions& options,
                    const Steering& steering, const Progress& progress);

/// The tokens of typed target text, without the end token. Throws Error, naming them, for characters that the model
/// cannot write.
std::vector<Token> typedTokens(const Model& model, const QString& text);

/// Something that the model could write next. To force it, append its tokens to the prefix that it follows.
struct Alternative {
    std::vector<Token> tokens;
    QString text; ///< with a leading space if it starts a word; empty for the end of the translation
    double logProb = 0;
};

/// The likeliest single tokens after a prefix.
std::vector<Alternative> nextPieces(const Model& model, PrefixTree& tree, std::span<const Token> prefix, int count);

/// The same, each continued to the end of its word and with no spelling twice, likeliest first.
std::vector<Alternative> nextWords(const Model& model, PrefixTree& tree, std::span<const Token> prefix, int count);

} // namespace beamscope
