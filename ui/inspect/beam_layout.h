#pragma once

#include "ui/inspect/inspect_state.h"

namespace beamscope {

/// One token of the drawn tree. Node 0 is the root; the token of step s stands in column s + 1.
struct BeamNode {
    int parent = -1;
    std::vector<int> children; ///< the one whose line lasts longest first
    int column = 0;
    int slot = -1; ///< in its step's beam; −1 for the root, and for the user's tokens that the search never held
    Token token = kNoToken;
    QString text;           ///< without a leading space, so empty for the root and for a lone space
    bool joins = false;     ///< it is written against the token before it
    double probability = 1; ///< of this token after its prefix
    int lastAlive = -1;     ///< the last step at which it or a descendant is in the beam
    bool finished = false;
    bool guided = false;  ///< put there by the glossary
    bool deadEnd = false; ///< no later entry continues it
    bool mine = false;    ///< on the user's own translation
    bool pinned = false;  ///< drawn even where room is short
    int folded = 0;       ///< children that are not drawn

    Place place() const { return {column - 1, slot}; }
};

/// Which branches to draw. The rest are folded.
struct BeamDetail {
    int leaders = 5;                ///< the best so many hypotheses of every step
    QHash<PrefixKey, int> unfolded; ///< so many more children of these nodes; the root's key is 0
};

/// The part of a trace that is drawn, as a tree of tokens.
struct BeamLayout {
    std::vector<BeamNode> nodes; ///< parents first
    int columns = 0;
    QHash<std::pair<int, int>, int> nodeOfEntry; ///< by step and slot

    /// The leaders of the last step, the best of every step, the selection and the user's own translation are pinned.
    static BeamLayout of(const InspectState& state, const BeamDetail& detail);
    /// The node of a drawn entry, or −1.
    int nodeAt(Place place) const { return nodeOfEntry.value({place.step, place.slot}, -1); }
};

} // namespace beamscope
