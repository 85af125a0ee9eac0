#pragma once

#include "core/analysis/checks.h"
#include "core/analysis/steering.h"
#include "core/translation/engine.h"

namespace beamscope {

enum class RepairKind {
    Hypothesis, ///< take `slot` of the last beam
    Search,     ///< search again with `options` and `steering`
    Split       ///< translate `parts` of the source one by one
};

/// A change that was tried, and whose translation has neither the finding nor any new one.
struct Repair {
    RepairKind kind = RepairKind::Hypothesis;
    QString title; ///< for a button: "Use hypothesis 2", "Set α to 0.17", "Split the sentence"
    Review review; ///< of the mended translation, whose text is review.target.text

    SearchOptions options;
    Steering steering;
    int slot = 0;
    std::vector<Token> tokens; ///< of the mended translation; empty for Split
    std::vector<Span> parts;
};

/// A translation with a finding. All of it must outlive the call.
struct Faulty {
    const Sentence* sentence = nullptr;
    const Trace* trace = nullptr;   ///< the ended search that the translation is from
    const Review* review = nullptr; ///< of that translation
    Finding finding;                ///< one of the review's
    Steering steering;              ///< as the search ran
};

/// The best repair of each kind that works, least drastic first. Throws Cancelled.
std::vector<Repair> findRepairs(const Engine& engine, const Faulty& faulty, const Progress& progress = {});

/// Whether `after` is rid of a finding of `before`, and has none that `before` lacked.
bool mends(const Review& before, const Finding& finding, const Review& after);

} // namespace beamscope
