#pragma once

#include "core/analysis/why_not.h"
#include "core/model/inspection.h"

#include <QHash>
#include <QObject>

namespace beamscope {

/// An entry of a trace.
struct Place {
    int step = 0;
    int slot = 0;
    bool operator==(const Place&) const = default;
};

/// The same entry's ancestor at an earlier step, or itself.
Place ancestorAt(const Trace& trace, Place place, int step);

/// A hash of a hypothesis's tokens, by which it is known again in another search.
using PrefixKey = std::size_t;

/// One line of the ranking.
struct RankedRow {
    int slot = 0;
    PrefixKey key = 0;
    PrefixKey parentKey = 0;
    int rise = 0;       ///< places gained since the last order, or since the step before while stepping
    bool fresh = false; ///< the last search did not end with it
};

/// The user's own translation, scored against the search that is shown.
struct Mine {
    WhyNot answer;
    Inspection inspection; ///< of answer.forced
};

/// The word under the pointer, and the word on the other side that it goes with most.
struct WordHover {
    int source = -1;
    int target = -1;
    bool operator==(const WordHover&) const = default;
};

/// What the views of Inspect show: one search, one step of it, one selected hypothesis and one word.
class InspectState : public QObject {
    Q_OBJECT
public:
    /// Null, or one with at least one step.
    const std::shared_ptr<const Inspection>& inspection() const { return inspection_; }
    const Trace& trace() const { return inspection_->trace; }
    /// Another search of the same sentence keeps the step and the selection, and is ranked against the last.
    void show(std::shared_ptr<const Inspection> inspection);
    /// Counts the sentences shown, so that a view can tell a new one from a new search.
    int sentenceNumber() const { return sentenceNumber_; }

    int step() const { return step_; }
    /// Clamped. At the last step, it stays at the end of later searches.
    void setStep(int step);
    /// Whether the last step of an ended search is shown.
    bool atEnd() const { return inspection_ && trace().done && step_ == trace().lastStep(); }
    const std::vector<RankedRow>& rows() const { return rows_; }
    PrefixKey keyOf(Place place) const { return keys_[place.step][place.slot]; }

    /// With none, the selection follows the leader.
    void select(std::optional<Place> place);
    void selectRank(int rank);
    const std::optional<Place>& chosen() const { return chosen_; }
    /// The selected entry as far as it has got by step().
    Place selected() const;
    /// Its place in rows(), or −1 if it is a node of an earlier step or the user's own translation.
    int selectedRank() const;
    const Hypothesis& hypothesis() const { return hypothesis_; }
    const SplitText& target() const { return target_; }

    const std::shared_ptr<const Mine>& mine() const { return mine_; }
    void setMine(std::shared_ptr<const Mine> mine);
    void selectMine();
    bool mineSelected() const { return mineSelected_; }

    WordHover hover() const { return hover_; }
    /// Finds the counterpart of a side that is −1, unless both are.
    void setHover(WordHover hover);

signals:
    /// Each of these is followed by those below it.
    void searchChanged();
    void stepChanged();
    void selectionChanged();
    void hoverChanged();

private:
    void findKeys();
    void rankAgainstLastSearch();
    void refreshStep(bool stepped);
    void refreshSelection();

    std::shared_ptr<const Inspection> inspection_;
    std::vector<std::vector<PrefixKey>> keys_; ///< [steps][beam]
    int sentenceNumber_ = 0;
    int step_ = 0;
    std::optional<int> heldStep_;
    std::vector<RankedRow> rows_;
    std::vector<RankedRow> lastEnding_; ///< the final ranking of this sentence's last ended search

    std::optional<Place> chosen_;
    std::optional<PrefixKey> chosenKey_;
    std::shared_ptr<const Mine> mine_;
    bool mineSelected_ = false;
    Hypothesis hypothesis_;
    SplitText target_;
    Alignment words_;
    WordHover hover_;
};

} // namespace beamscope
