#pragma once

#include "core/analysis/review.h"

#include <QJsonArray>

namespace beamscope {

/// How the text that must come through unchanged is hidden from the model.
enum class Masking {
    StandIns, ///< addresses, codes and unknown words become short names that the model copies
    Numbers,  ///< numbers do too, and the names are of another kind
    Lifted    ///< all of them are taken out, and put back where the attention says
};

struct SourceWord {
    Span span;
    float coverage = 1;
    float omissionRisk = 0;
    bool operator==(const SourceWord&) const = default;
};

struct TargetWord {
    Span span;
    Span source;    ///< the word that it attends to most
    int offset = 0; ///< where it starts in the model's own output
    float additionRisk = 0;
    bool operator==(const TargetWord&) const = default;
};

/// A place where the search's first answer was replaced.
struct Mend {
    Span span; ///< in the translation
    QString reason;
    bool operator==(const Mend&) const = default;
};

/// The stretch of a segment that one search translates: usually all of it. Spans count from its own start.
struct Passage {
    QString source;
    QString text;
    std::vector<SourceWord> sourceWords;
    std::vector<TargetWord> targetWords;
    std::vector<Finding> findings;
    std::vector<Mend> mends;

    Masking masking = Masking::StandIns;
    QString modelSource;   ///< what the model read; empty if there was nothing to translate
    QString modelTarget;   ///< what it wrote
    QJsonArray hypotheses; ///< its last beam, if that was asked for
    bool operator==(const Passage&) const = default;
};

/// One segment in the other language.
struct Translation {
    std::vector<Passage> passages;
    bool chosen = false; ///< the user picked its wording

    QString source() const;
    QString text() const;
    /// The texts, words, findings and mends of all passages as one.
    Passage whole() const;
    /// The passage and its word at a position of text(), or −1 for both.
    std::pair<int, int> wordAt(int position) const;
    bool operator==(const Translation&) const = default;
};

/// The command line's object for a segment: toJson(Review)'s fields, with `hypotheses`, `repairs` and `passages`.
QJsonObject toJson(const Translation& translation);

} // namespace beamscope
