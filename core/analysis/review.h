#pragma once

#include "core/model/model.h"

namespace beamscope {

enum class FindingKind { Omission, Addition, Repetition, Loop, Copy, Number, Cut };

struct Finding {
    FindingKind kind = FindingKind::Omission;
    bool inSource = false; ///< whether `span` is in the source or in the translation
    Span span;
    QString reason;        ///< plain text
    double confidence = 0; ///< 0 to 1
    bool operator==(const Finding&) const = default;
};

/// From this confidence on, a finding is sure enough to be mended without asking.
inline constexpr double kSureConfidence = 0.9;

/// "omission", as in JSON.
QString nameOf(FindingKind kind);
/// "Left out", as in the window.
QString titleOf(FindingKind kind);

/// What is known about one translation of one source.
struct Review {
    SplitText source;
    SplitText target;
    Alignment words;                  ///< [source words][target words]
    std::vector<double> omissionRisk; ///< [source words], 0 to 1
    std::vector<double> additionRisk; ///< [target words], 0 to 1
    std::vector<Finding> findings;    ///< surest first

    /// One figure, 0 to 1, to sort translations by.
    double risk() const;
};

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

/// Reviews the model's own hypotheses, as one batch. Throws Cancelled.
std::vector<Review> review(const Model& model, std::span<const Translated> translations, ReviewDepth depth,
                           const Progress& progress = {});

struct TextPair {
    QString source;
    QString target;
};

inline constexpr int kMaxCheckedCharacters = 10'000;

/// The lines of two files, side by side. Throws Error if their numbers differ, or one is over kMaxCheckedCharacters.
std::vector<TextPair> readPairs(const QString& sourcePath, const QString& targetPath, const QString& encoding = {});

/// Reviews any system's translations by forced decoding, and hands over each review in order. A pair may hold several
/// sentences. Throws Error or Cancelled.
void check(const Model& model, const AttentionChoice& attention, std::span<const TextPair> pairs,
           const std::function<void(std::size_t index, Review review)>& deliver, const Progress& progress = {});

} // namespace beamscope
