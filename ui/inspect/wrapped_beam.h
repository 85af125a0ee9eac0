#pragma once

#include "ui/inspect/drawing.h"
#include "ui/inspect/lattice.h"

namespace beamscope {

/// The beam as a paragraph. The winner's words run along a rail, line by line, and each detour hangs under the words
/// that it stands in for.
struct WrappedBeam {
    static constexpr int kLeaders = 10;
    /// The detours of so many make the type smaller if they must. Those of the others are drawn where there is room.
    static constexpr int kMainLeaders = 5;

    /// What a point of the drawing belongs to: one of the winner's words or one detour.
    struct Spot {
        QRectF rect;
        int word = -1;
        int detour = -1;
    };

    Lattice lattice;
    Drawing drawing;
    std::vector<Spot> spots;
    int folded = 0; ///< detours of the main leaders that found no room

    /// The state's step, in the largest type that fits `room`. It is taller only if the smallest does not.
    static WrappedBeam of(const InspectState& state, const Typeface& typeface, QSizeF room, int leaders = kLeaders);

    /// Null if there is none.
    const Spot* spotAt(QPointF point) const;
};

} // namespace beamscope
