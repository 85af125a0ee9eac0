#include "ui/inspect/inspect_state.h"

#include <algorithm>

namespace beamscope {

Place ancestorAt(const Trace& trace, Place place, int step) {
    while (place.step > step)
        place = {place.step - 1, trace.steps[place.step]->beam[place.slot].parent};
    return place;
}

void InspectState::show(std::shared_ptr<const Inspection> inspection) {
    if (inspection && inspection->trace.steps.empty())
        inspection.reset();
    if (!inspection || !inspection_ || inspection->source != inspection_->source) {
        ++sentenceNumber_;
        heldStep_.reset();
        chosenKey_.reset();
        lastEnding_.clear();
    }
    inspection_ = std::move(inspection);
    mine_.reset();
    findKeys();
    chosen_.reset();
    for (int step = std::ssize(keys_) - 1; step >= 0 && chosenKey_ && !chosen_; --step)
        if (const auto found = std::ranges::find(keys_[step], *chosenKey_); found != keys_[step].end())
            chosen_ = {step, static_cast<int>(found - keys_[step].begin())};
    mineSelected_ = false;
    step_ = inspection_ ? std::min(heldStep_.value_or(trace().lastStep()), trace().lastStep()) : 0;
    refreshStep(false);
    refreshSelection();
    emit searchChanged();
    emit stepChanged();
    emit selectionChanged();
    emit hoverChanged();
}

void InspectState::findKeys() {
    keys_.assign(inspection_ ? trace().steps.size() : 0, {});
    for (int step = 0; step < keys_.size(); ++step) {
        keys_[step].reserve(trace().steps[step]->beam.size());
        for (const Entry& entry : trace().steps[step]->beam) {
            const PrefixKey parent = step == 0 ? 0 : keys_[step - 1][entry.parent];
            keys_[step].push_back(entry.length <= step ? parent : qHash(parent * 0x100000001b3 + entry.token + 1));
        }
    }
}

void InspectState::setStep(int step) {
    if (!inspection_ || inspection_->imported) // a list has no steps: how its search went is not known
        return;
    step = std::clamp(step, 0, trace().lastStep());
    heldStep_ = step == trace().lastStep() ? std::nullopt : std::optional(step);
    if (std::exchange(step_, step) == step)
        return;
    refreshStep(true);
    refreshSelection();
    emit stepChanged();
    emit selectionChanged();
    emit hoverChanged();
}

void InspectState::refreshStep(bool stepped) {
    rows_.clear();
    if (!inspection_)
        return;
    for (const int slot : trace().ranking(step_)) {
        const int parent = trace().steps[step_]->beam[slot].parent;
        rows_.push_back({.slot = slot,
                         .key = keys_[step_][slot],
                         .parentKey = step_ == 0 ? 0 : keys_[step_ - 1][parent],
                         .rise = step_ > 0 && (stepped || heldStep_) ? parent - static_cast<int>(rows_.size()) : 0});
    }
    if (!stepped && atEnd())
        rankAgainstLastSearch();
}

/// Most moves of a slider leave the order as it is. The marks of the last change then stay, or nobody could read them.
void InspectState::rankAgainstLastSearch() {
    if (std::ranges::equal(rows_, lastEnding_, {}, &RankedRow::key, &RankedRow::key)) {
        for (int rank = 0; rank < rows_.size(); ++rank) {
            rows_[rank].rise = lastEnding_[rank].rise;
            rows_[rank].fresh = lastEnding_[rank].fresh;
        }
        return;
    }
    QHash<PrefixKey, int> before;
    for (int rank = 0; rank < lastEnding_.size(); ++rank)
        before.insert(lastEnding_[rank].key, rank);
    for (int rank = 0; rank < rows_.size(); ++rank) {
        rows_[rank].rise = before.value(rows_[rank].key, rank) - rank;
        rows_[rank].fresh = !before.isEmpty() && !before.contains(rows_[rank].key);
    }
    lastEnding_ = rows_;
}

void InspectState::select(std::optional<Place> place) {
    chosen_ = inspection_ ? place : std::nullopt;
    chosenKey_ = chosen_ ? std::optional(keyOf(*chosen_)) : std::nullopt;
    mineSelected_ = false;
    refreshSelection();
    emit selectionChanged();
    emit hoverChanged();
}

void InspectState::selectRank(int rank) {
    if (rank >= 0 && rank < rows_.size())
        select(rank == 0 ? std::nullopt : std::optional(Place{step_, rows_[rank].slot}));
}

Place InspectState::selected() const {
    return chosen_ ? ancestorAt(trace(), *chosen_, step_) : Place{step_, rows_.front().slot};
}

int InspectState::selectedRank() const {
    if (!inspection_ || mineSelected_)
        return -1;
    const auto found = std::ranges::find(rows_, keyOf(selected()), &RankedRow::key);
    return found == rows_.end() ? -1 : static_cast<int>(found - rows_.begin());
}

void InspectState::setMine(std::shared_ptr<const Mine> mine) {
    mine_ = inspection_ ? std::move(mine) : nullptr;
    mineSelected_ = false;
    refreshSelection();
    emit searchChanged();
    emit stepChanged();
    emit selectionChanged();
    emit hoverChanged();
}

void InspectState::selectMine() {
    mineSelected_ = mine_ != nullptr;
    refreshSelection();
    emit selectionChanged();
    emit hoverChanged();
}

void InspectState::refreshSelection() {
    hover_ = {};
    if (!inspection_) {
        hypothesis_ = {};
        target_ = {};
        return;
    }
    if (mineSelected_) {
        const Trace& forced = mine_->inspection.trace;
        hypothesis_ = forced.hypothesis(atEnd() ? forced.lastStep() : std::min(step_, forced.lastStep()), 0);
    } else {
        hypothesis_ = trace().hypothesis(selected().step, selected().slot);
    }
    target_ = (mineSelected_ ? mine_->inspection : *inspection_).join(hypothesis_.tokens);
    words_ = alignWords(alignPieces(hypothesis_, inspection_->attention), inspection_->source, target_);
}

void InspectState::setHover(WordHover hover) {
    constexpr double kLeastLink = 0.1; // a word that was left out has no counterpart to light
    if (!inspection_ || hover.source >= words_.sources || hover.target >= words_.targets)
        hover = {};
    if ((hover.source < 0) != (hover.target < 0)) {
        const WordHover pair{hover.source < 0 ? words_.sourceOf(hover.target) : hover.source,
                             hover.target < 0 ? words_.targetOf(hover.source) : hover.target};
        if (pair.source >= 0 && pair.target >= 0 && words_.at(pair.source, pair.target) >= kLeastLink)
            hover = pair;
    }
    if (std::exchange(hover_, hover) != hover)
        emit hoverChanged();
}

} // namespace beamscope
