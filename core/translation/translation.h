#pragma once

#include "core/analysis/review.h"
#include "core/analysis/steering.h"

#include <QJsonArray>

namespace beamscope {

/// How the text that must come through unchanged is kept from the model.
enum class Masking {
    StandIns,  ///< placeholders and words that the model cannot read become short names, which it copies
    Numbers,   ///< quantities do too
    Lifted,    ///< all of them are taken out, and put back where the attention says
    Values,    ///< as StandIns, and the model reads each quantity as the target language writes it
    Corrected, ///< as StandIns, and wrong quantities in the output are replaced
    None       ///< the bare search
};

/// All that makes one search, beside the model and its source.
struct Request {
    SearchOptions options;
    Steering steering;
    Masking masking = Masking::StandIns;
    QString leadIn; ///< what the model reads before the source; its translation is taken off again
    bool operator==(const Request&) const = default;
};

/// The stretch of a segment that one search translated: usually all of it.
struct Passage {
    Span source;
    Span target;
    Request request;
    QString modelSource;   ///< what the model read; empty if there was nothing to translate
    QString modelTarget;   ///< what it wrote
    QJsonArray hypotheses; ///< its last beam, if that was asked for
    bool operator==(const Passage&) const = default;
};

/// A place where the search's first answer was replaced.
struct Mend {
    Span span; ///< in the translation
    Cause cause;
    bool operator==(const Mend&) const = default;
};

/// One segment in the other language.
struct Translation {
    Review review; ///< has both texts
    std::vector<Passage> passages;
    std::vector<Mend> mends;
    bool remembered = false; ///< it is from the translation memory

    const QString& source() const { return review.source; }
    const QString& text() const { return review.target; }
    /// Adds the translation of the next stretch of the same segment.
    void append(const Translation& next);
    /// The word at a position of text(), or null.
    const TargetWord* wordAt(int position) const;
    /// The passage at a position of either text, or the nearest; null if there is none.
    const Passage* passageAt(int position, bool inSource) const;
    bool operator==(const Translation&) const = default;
};

} // namespace beamscope
