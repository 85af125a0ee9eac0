#pragma once

#include <QHash>
#include <QRegularExpression>
#include <QStringList>

#include <vector>

namespace beamscope {

/// How one model must be given its text. Each quirk is off unless resources/quirks has it for that model.
struct Quirks {
    /// A letter that the model was trained to write as its unknown token.
    struct Letter {
        QString letter;
        QRegularExpression place; ///< matches the text around the token, which is written as _
    };

    int reliableLength = 120;    ///< the most source pieces that it translates in one search without breaking off
    bool clauseByClause = false; ///< it was trained on single clauses
    bool needsStop = false;      ///< it has seen only whole sentences, and without a full stop says everything twice
    bool ownScriptOnly = false;  ///< it makes something up for a word in lower-case Latin letters
    /// Openings behind which it translates a sentence that otherwise makes it recite its training data.
    QStringList leadIns;
    /// Openings that it takes for an order and leaves out, so that they are translated apart, up to their colon.
    QStringList orders;
    QHash<QString, std::vector<Letter>> unknownLetters; ///< by target language

    /// Those of resources/quirks/NAME.json for each name; later ones add to earlier ones. Throws Error.
    static Quirks named(const QStringList& names);
};

} // namespace beamscope
