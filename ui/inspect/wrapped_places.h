#pragma once

#include "ui/inspect/drawing.h"
#include "ui/inspect/lattice.h"

namespace beamscope {

/// The measures of a wrapped beam at one size of type, in pixels.
struct WrappedType {
    WrappedType(const Typeface& typeface, double scale);

    const Typeface& typeface;
    int word;      ///< the size of the winner's words
    int detour;    ///< of the others'
    int note;      ///< of ranks and probabilities
    double margin; ///< over each line's words
    double rail;   ///< from the top of a line down to its rail
    double header; ///< and down to its first lane
    double pill;   ///< the height of a detour
    double lane;   ///< from one lane to the next
    double curve;  ///< how far a detour goes along while it leaves or rejoins
};

/// A stretch of one line.
struct Stretch {
    int line = 0;
    double left = 0;
    double right = 0;
};

/// One text within a detour's pill.
struct PillText {
    Drawing::Text text; ///< its rect has only a left and a width, within the pill
    bool note = false;  ///< a rank, a probability or a sign, rather than a word
};

/// What a detour takes of one line.
struct DetourPart {
    Stretch track;               ///< its line
    Stretch pill;                ///< empty where only the track passes
    std::vector<PillText> texts; ///< in the pill
    int lane = 0;
};

/// Where the words and detours of a lattice stand.
class WrappedPlaces {
public:
    WrappedPlaces(const Lattice& lattice, const WrappedType& type, double width);

    std::vector<Stretch> words; ///< [winner], each with half of the gap on either side
    std::vector<int> lanes;     ///< [lines]: how many lie under each

    /// Gives lanes to the detours, most telling first, and adds up to `spare` lanes where they are lacking.
    /// A detour that finds no room has no parts.
    std::vector<std::vector<DetourPart>> pack(const Lattice& lattice, int spare);

private:
    std::vector<PillText> textsOf(const Lattice& lattice, const Detour& detour) const;
    std::vector<DetourPart> partsOf(const Lattice& lattice, const Detour& detour) const;

    const WrappedType& type_;
    double width_;
};

} // namespace beamscope
