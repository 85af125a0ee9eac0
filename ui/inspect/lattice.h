#pragma once

#include "ui/inspect/inspect_state.h"

namespace beamscope {

/// A word with the punctuation that is written against it.
struct LatticeWord {
    QString text; ///< empty for the end token
    int firstPiece = 0;
    double probability = 1; ///< of all its pieces, after the words before it
    double next = 1;        ///< the probability of the token after it
    int firstSelected = 0;  ///< the words of the selected hypothesis that it stands for; none if that goes another way
    int endSelected = 0;
    bool guided = false; ///< the glossary put it there

    bool selected() const { return firstSelected < endSelected; }
};

/// A stretch in which some hypotheses differ from the winner.
struct Detour {
    enum class Ending { Rejoins, Open, Finished, Pruned };

    int first = 0; ///< the winner's words that it stands in for, end excluded
    int end = 0;
    std::vector<LatticeWord> words; ///< none if it only skips the winner's
    Ending ending = Ending::Rejoins;
    double probability = 1; ///< of the word with which it leaves
    Place place;            ///< the best hypothesis that takes it
    std::vector<int> ranks; ///< of those that take it, from 0; none if it was pruned or is the user's alone
    bool mine = false;
    bool selected = false;
};

/// A search at one step as a word lattice: the winner, and the places where other hypotheses leave and rejoin it.
struct Lattice {
    std::vector<LatticeWord> winner; ///< whole, whatever the step, so that nothing moves as it is written
    QStringList written;             ///< its words so far; the last may be a part
    std::vector<int> winnerSlots;    ///< [steps]
    std::vector<Detour> detours;     ///< most telling first
    bool rightToLeft = false;
    bool probabilities = true; ///< an imported list may have none for its tokens

    /// The best `leaders` hypotheses of a step, the selection, the user's own, and the pruned branches that lasted
    /// longest. The state must show a search.
    static Lattice of(const InspectState& state, int step, int leaders);

    Place placeOf(int word) const { return {winner[word].firstPiece, winnerSlots[winner[word].firstPiece]}; }
};

/// Whether a word is of a script without spaces, where it stands alone although it touches the word before.
bool startsUnspaced(const QString& word);

/// The words with a space between them, unless their script has none.
QString joinedWords(std::span<const LatticeWord> words);

/// Who takes a detour and what it says, for a tooltip or a screen reader.
QString describeDetour(const Lattice& lattice, const Detour& detour);

} // namespace beamscope
