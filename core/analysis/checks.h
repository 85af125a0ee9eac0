#pragma once

#include "core/analysis/review.h"
#include "core/model/model.h"

namespace beamscope {

/// From this confidence on, a finding is sure enough to be mended without asking.
inline constexpr double kSureConfidence = 0.9;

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
