#pragma once

#include "ui/inspect/beam_layout.h"

#include <functional>

namespace beamscope {

enum class Arrangement {
    Steps, ///< a column for each step, as the search sees it
    Words  ///< pieces close up into words, as a reader sees it; under half as wide
};

/// What it takes to turn a layout into pixels.
struct BeamRuler {
    Arrangement arrangement = Arrangement::Steps;
    std::function<double(const QString& label, bool bold)> width;
    double unit = 1;  ///< 1 for a 13-pixel font
    double room = 0;  ///< a width to spread out into
    int mostRows = 0; ///< pruned branches are folded to stay within so many; 0 is no limit
};

/// Where one node stands.
struct NodeBox {
    int row = -1; ///< −1 if it was folded for lack of room
    double left = 0;
    double right = 0;
    double fork = 0; ///< where the edge into it drops from its parent's row
    QString label;
    bool attached = false; ///< its label touches its parent's
    int folded = 0;        ///< children that are not drawn, for whatever reason

    double middle() const { return (left + right) / 2; }
};

/// A layout in rows, so that no labels overlap and no edges cross. The winner runs along row 0.
struct BeamPlaces {
    std::vector<NodeBox> boxes; ///< [nodes]
    int rows = 0;
    double width = 0;

    static BeamPlaces of(const BeamLayout& layout, const BeamRuler& ruler);
};

} // namespace beamscope
