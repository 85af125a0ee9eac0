#pragma once

#include "core/model/model.h"
#include "core/model/vocabulary.h"

namespace beamscope {

/// The language that a model reads, or the one that it writes.
struct LanguageChoice {
    enum class Side { Source, Target };

    QString code;        ///< empty if neither the model nor the user says
    QStringList offered; ///< the codes of all that it has; empty if it takes any
    int index = -1;      ///< in `own`

    /// Finds `wanted` among the model's `own` codes, however either is spelt. With none wanted it takes `usual`, else
    /// the first. No codes, or one for a group such as "mul", allow any language. Throws UsageError.
    static LanguageChoice among(const QStringList& own, Side side, const QString& wanted, const QString& usual = {});
};

/// What a model with many languages writes if the user does not say.
QString usualTarget(const LanguageChoice& from);

/// A model's vocabularies, and how it is told which languages to read and write.
struct Languages {
    Vocabulary source;
    Vocabulary target;
    LanguageChoice from;
    LanguageChoice to;
    std::vector<Token> prompt;       ///< goes before every source
    std::vector<Token> targetPrompt; ///< goes before every translation, and is no part of it

    /// The tokens before and after a source.
    struct Surroundings {
        std::vector<Token> before;
        std::vector<Token> after;
    };
    /// A language model has these two.
    std::optional<Prompt> wording;
    std::function<Surroundings(Context context)> surround;

    /// For a model that needs no prompt, with the codes that its files give. Throws UsageError.
    static Languages unprompted(Vocabulary source, Vocabulary target, const QString& from, const QString& to,
                                const ModelOptions& options);

    /// A text may begin with one of the model's >>xx<< tags. That takes the place of `prompt`, and is not a piece.
    std::vector<Piece> sourcePieces(const QString& text) const;
    Surroundings around(const QString& text, const Context& context) const;
};

} // namespace beamscope
