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
    Cause title;
    Review review; ///< of the mended translation

    SearchOptions options;
    Steering steering;
    int slot = 0;
    std::vector<Span> parts;
};

/// A translation with a finding. All of it must outlive the call.
struct Faulty {
    const Sentence* sentence = nullptr;
    const Trace* trace = nullptr;   ///< the ended search whose winner the translation is
    const Review* review = nullptr; ///< of that translation
    Finding finding;                ///< one of the review's
    Steering steering;              ///< as the search ran
};

/// The least drastic repair of each kind that works, from the strategies that translating uses too. Throws Cancelled.
std::vector<Repair> findRepairs(const Engine& engine, const Faulty& faulty, const Progress& progress = {});

} // namespace beamscope
