#pragma once

#include "core/analysis/winner_map.h"
#include "core/model/attention_choice.h"
#include "core/model/split_text.h"

namespace beamscope {

/// Winners of a map that cover the source alike. A long sentence has dozens of winners, most of which only word the
/// same content differently.
struct WinnerGroup {
    std::vector<Span> leftOut; ///< stretches of the source that other winners cover, and these do not
    bool longer = false;       ///< far longer than the commonest winner that leaves out nothing
    std::vector<int> winners;  ///< indices into the map's
};

/// In the order in which their first winners were met.
std::vector<WinnerGroup> groupWinners(const WinnerMap& map, const SplitText& source, const AttentionChoice& attention);

} // namespace beamscope
