#pragma once

#include "core/analysis/review.h"
#include "core/model/model.h"

namespace beamscope {

class Glossary;
class Reader;

/// The confidence of a finding that a rule is all but sure of.
inline constexpr double kSureConfidence = 0.9;

/// Language codes. The checks that need a language are left out where its code is empty.
struct LanguagePair {
    QString from;
    QString to;
    bool operator==(const LanguagePair&) const = default;
};

/// Whether neither language is one that the second reader does not know.
bool readerKnows(const LanguagePair& languages);

/// Who judges a translation. What it points to may be missing, and must outlive it.
struct Checker {
    const Model* model = nullptr;
    const Reader* reader = nullptr; ///< not asked about a language that it does not know
    LanguagePair languages;
    AttentionChoice attention; ///< the model's, for translations that are given as text
    const Glossary* glossary = nullptr;

    bool reads() const { return reader != nullptr && readerKnows(languages); }
};

/// A person may leave a unit to be understood. A model that does has lost it.
enum class Author { Anyone, Model };

/// The checks that need no model. They are cheap enough for every hypothesis of a beam.
Review checkText(const QString& source, const QString& target, const LanguagePair& languages,
                 Author author = Author::Anyone);

/// How much model work a review may add to the search that it follows.
enum class ReviewDepth {
    Quick,   ///< only words that look left out are tested further: for translating
    Thorough ///< every doubtful word is: for debugging
};

/// A hypothesis to review. The sentence and the hypothesis must outlive the call.
struct Translated {
    const Sentence* sentence = nullptr;
    const Hypothesis* hypothesis = nullptr;
    const SplitText* target = nullptr; ///< the hypothesis's text as someone wrote it, if it is not the model's own
};

/// All the checks, on hypotheses of the checker's model, as one batch. The reviews' words are the model's. Throws
/// Cancelled.
std::vector<Review> review(const Checker& checker, std::span<const Translated> translations, ReviewDepth depth,
                           const Progress& progress = {});

struct TextPair {
    QString source;
    QString target;
};

/// All the checks, on anyone's translations, as one batch. A pair may hold several sentences. Throws Error or
/// Cancelled.
std::vector<Review> review(const Checker& checker, std::span<const TextPair> pairs, ReviewDepth depth,
                           const Progress& progress = {});

/// All the checks that need no translation model, on texts whose languages are not known. The reader may be null.
Review reviewWithoutModel(const QString& source, const QString& target, const Reader* reader,
                          const Progress& progress = {});

} // namespace beamscope
