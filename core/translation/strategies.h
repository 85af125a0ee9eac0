#pragma once

#include "core/translation/generation.h"

namespace beamscope {

/// Another way to translate what an answer translated.
struct Plan {
    Attempt attempt;
    Cause title;             ///< what it changes
    std::vector<Span> parts; ///< if there are any, these stretches of the attempt's source are translated apart
};

/// A remedy for some kinds of finding.
struct Strategy {
    enum Use { Translating = 1, Inspecting = 2, Both = 3 };

    const char* name;
    Use use; ///< Inspect shows the bare search, so it has no use for masking and lead-ins
    std::vector<FindingKind> treats;
    /// Least drastic first.
    std::vector<Plan> (*plans)(const Translator& translator, const Answer& answer, const Finding& finding);
    bool treatsDoubt = false; ///< it is tried on a doubtful answer even with no finding
};

/// In the order in which they are tried.
const std::vector<Strategy>& strategies();

} // namespace beamscope
