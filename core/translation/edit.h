#pragma once

#include "core/text/rewrite.h"

#include <QStringList>

#include <optional>

namespace beamscope {

/// Replacements in order that do not overlap, all placed in the text as it was before any of them.
using Replacements = std::vector<Replacement>;

/// The one replacement that turns `before` into `after`, as short as it can be without parting a surrogate pair.
Replacement replacementBetween(QStringView before, QStringView after);

/// By how much they lengthen their text.
int growthOf(const Replacements& replacements);

/// A person's wording. No model ever changes it.
struct Edit {
    QString text;
    QString source;        ///< what it translates; once the source reads otherwise, the edit is out of date
    std::vector<Span> own; ///< what they typed or chose, in order; an empty span is where they deleted
    bool confirmed = false;

    /// Records their replacing a span of the text.
    void replace(Span span, const QString& typed);
    /// Puts another word in place of one. `rewritten` is the text as a model goes on after the new word. It is taken
    /// only if it keeps all of their own words.
    void choose(Span word, const QString& other, const QString& rewritten);
    bool operator==(const Edit&) const = default;
};

/// All that a person has done to one segment in one target language.
struct Work {
    std::optional<Edit> text;
    std::optional<Edit> gap; ///< in place of what stands between this segment and the one before
    QStringList dismissed;   ///< findings, by their kind and words

    bool hasWords() const { return text || gap; }
    bool operator==(const Work&) const = default;
};

} // namespace beamscope
