#pragma once

#include "core/analysis/checks.h"
#include "core/analysis/reader_evidence.h"

namespace beamscope {

/// What a translation model says beyond the risks of words.
struct ModelEvidence {
    std::vector<Span> unwanted; ///< stretches of the source without which the translation gets likelier
    int cutAfter = 0;           ///< the tokens that a search had written when it reached its limit, if it did
};

/// All that is known of a translation before any finding is drawn from it.
struct Evidence {
    Review review; ///< the texts, and their words with links and risks
    LanguagePair languages;
    std::optional<ModelEvidence> model;
    std::optional<ReaderEvidence> reader;
    const Glossary* glossary = nullptr;
    Author author = Author::Anyone;

    bool hasRisks() const { return model || reader; }
};

/// The texts and their words, and nothing else.
Evidence textEvidence(const QString& source, const QString& target, const LanguagePair& languages);

/// A model's evidence on given translations, or textEvidence() if the checker has none.
std::vector<Evidence> evidenceOf(const Checker& checker, std::span<const TextPair> pairs, ReviewDepth depth,
                                 const Progress& progress);
std::vector<Evidence> evidenceOf(const Checker& checker, std::span<const Translated> translations, ReviewDepth depth,
                                 const Progress& progress);

/// Has the reader read both sides of each, and fills in `reader`.
void addReadings(const Reader& reader, std::span<Evidence> all, const Progress& progress);

/// Runs the list of checks.
Review conclude(Evidence evidence);

} // namespace beamscope
