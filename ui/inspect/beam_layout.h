#pragma once

#include "ui/inspect/inspect_state.h"

namespace beamscope {

/// One token of the drawn tree. Node 0 is the root; the token of step s stands in column s + 1.
struct BeamNode {
    int parent = -1;
    int column = 0;
    int row = 0;
    int slot = -1; ///< in its step's beam; −1 for the root, and for the user's tokens that the search never held
    Token token = kNoToken;
    double probability = 1; ///< of this token after its prefix
    int lastAlive = -1;     ///< the last step at which it or a descendant is in the beam
    bool finished = false;
    bool deadEnd = false; ///< no later entry continues it
    bool mine = false;    ///< on the user's own translation
    int folded = 0;       ///< children that are not drawn

    Place place() const { return {column - 1, slot}; }
};

/// Which branches to draw. The rest are folded.
struct BeamDetail {
    int leaders = 5;                ///< the best so many hypotheses of every step
    QHash<PrefixKey, int> unfolded; ///< so many more children of these nodes; the root's key is 0
};

/// The trace as a tree on a grid in which no edges cross, with the winner along row 0.
struct BeamLayout {
    std::vector<BeamNode> nodes; ///< parents first
    int columns = 0;
    int rows = 0;
    QHash<std::pair<int, int>, int> nodeOfEntry; ///< by step and slot

    /// The state's selection and the user's own translation are always drawn.
    static BeamLayout of(const InspectState& state, const BeamDetail& detail);
    /// The node of a drawn entry, or −1.
    int nodeAt(Place place) const { return nodeOfEntry.value({place.step, place.slot}, -1); }
};

} // namespace beamscope
