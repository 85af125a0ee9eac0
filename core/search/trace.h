#pragma once

#include "core/search/prefix_tree.h"
#include "core/search/scoring.h"

namespace beamscope {

/// A hypothesis at one step of the search.
struct Entry {
    int parent = -1;        ///< index in the previous step's beam; −1 at the first step
    Token token = kNoToken; ///< its last token
    int length = 0;         ///< in tokens; less than the step's number if it had finished before and was only kept
    bool finished = false;
    Measures measures;
    double score = 0;                   ///< by the terms in use at every step
    std::shared_ptr<const Focus> focus; ///< where the model looked as it predicted `token`
    bool guided = false;                ///< a term put `token` in place of the model's choice
};

/// The beam after one step, best first.
struct Step {
    std::vector<Entry> beam;
    std::vector<Entry> losers; ///< the few that came nearest to a place in the beam
};

/// One entry of a trace with its whole history.
struct Hypothesis {
    int slot = 0; ///< index in its step's beam
    std::vector<Token> tokens;
    bool finished = false;
    Measures measures;
    Score score;
    std::vector<double> tokenLogProbs;              ///< [tokens]
    std::vector<std::shared_ptr<const Focus>> foci; ///< [tokens]

    /// [units]
    const std::vector<double>& coverage() const { return foci.back()->coverage; }
};

/// The record of a search. Steps never change once made, so a copy is cheap and may go to another thread.
struct Trace {
    SearchOptions options;
    std::vector<std::shared_ptr<const Step>> steps;
    bool done = false;

    int lastStep() const { return static_cast<int>(steps.size()) - 1; }
    /// The final terms at the last step of an ended search, the step terms elsewhere.
    Terms termsAt(int step) const;
    /// The step's slots, best first. The last step of an ended search is in its final ranking.
    std::vector<int> ranking(int step) const;
    std::vector<Token> tokens(int step, int slot) const;
    Hypothesis hypothesis(int step, int slot) const;
    /// Every hypothesis of a step, in the order of ranking().
    std::vector<Hypothesis> hypotheses(int step) const;
    /// The best hypothesis of the last step.
    Hypothesis winner() const;
};

/// The trace with its last beam ranked under other settings. It is what their own search would give if they prune as
/// the trace's did.
Trace reranked(Trace trace, const SearchOptions& options);

/// The order of the beam: higher score, then higher log P, then lower ids. `ids` is called only to break a tie.
template <typename Item, typename Ids>
bool ranksBefore(const Item& a, const Item& b, const Ids& ids) {
    if (a.score != b.score)
        return a.score > b.score;
    if (a.logProb != b.logProb)
        return a.logProb > b.logProb;
    return ids(a) < ids(b);
}

} // namespace beamscope
