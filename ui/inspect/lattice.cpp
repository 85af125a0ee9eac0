#include "ui/inspect/lattice.h"

#include "core/analysis/difference.h"
#include "core/text/language.h"
#include "ui/common/text.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace beamscope {
namespace {

constexpr int kMostPrunedBranches = 30;
constexpr int kMostPrunedWords = 3;

/// A hypothesis in the lattice's words.
struct WordedPath {
    SplitText split;
    std::vector<LatticeWord> words;
    bool finished = false;

    WordedPath(const Inspection& inspection, const Hypothesis& hypothesis)
        : split(inspection.join(hypothesis.tokens)), finished(hypothesis.finished) {
        for (int index = 0; index < split.words.size(); ++index) {
            const Word& word = split.words[index];
            const QString text = split.wordText(index);
            const bool end = finished && index + 1 == split.words.size();
            const bool attached =
                index > 0 && !end && split.words[index - 1].span.end == word.span.start && !startsUnspaced(text);
            if (!attached && (end || !text.isEmpty() || words.empty())) {
                if (!words.empty())
                    words.back().next = std::exp(hypothesis.tokenLogProbs[word.firstPiece]);
                words.push_back({.firstPiece = word.firstPiece, .firstSelected = index});
            }
            const auto logProbs = hypothesis.tokenLogProbs.begin();
            words.back().text += text;
            words.back().probability *=
                std::exp(std::accumulate(logProbs + word.firstPiece, logProbs + word.endPiece, 0.0));
            words.back().endSelected = index + 1;
        }
    }

    /// The words as far as the first `pieces` spell them.
    QStringList texts(int pieces) const {
        QStringList list;
        for (const LatticeWord& word : words)
            if (word.firstPiece < pieces)
                list << word.text;
        if (pieces < split.pieces.size()) {
            const int start = split.words[words[list.size() - 1].firstSelected].span.start;
            list.back().truncate(split.pieces[pieces - 1].span.end - start);
        }
        return list;
    }
};

/// The last entry of each branch that left the winner and had died by `last`, those that lasted longest first.
std::vector<Place> prunedBranches(const Trace& trace, const std::vector<int>& winnerSlots, int last) {
    struct Branch {
        int fork;
        Place end;
    };
    std::vector<Branch> branches;
    std::vector<int> above; // the branch of each slot of the step before; −1 for the winner's
    for (int step = 0; step <= last; ++step) {
        const std::vector<Entry>& beam = trace.steps[step]->beam;
        std::vector<int> here(beam.size(), -1);
        for (int slot = 0; slot < beam.size(); ++slot) {
            if (slot == winnerSlots[step])
                continue;
            here[slot] = step == 0 ? -1 : above[beam[slot].parent];
            if (here[slot] < 0) {
                here[slot] = std::ssize(branches);
                branches.push_back({step, {step, slot}});
            } else if (branches[here[slot]].end.step < step) {
                branches[here[slot]].end = {step, slot};
            }
        }
        above = std::move(here);
    }
    std::erase_if(branches, [last](const Branch& branch) { return branch.end.step == last; });
    std::ranges::stable_sort(branches, {}, [](const Branch& branch) { return branch.fork - branch.end.step; });
    std::vector<Place> ends(std::min<std::size_t>(branches.size(), kMostPrunedBranches));
    std::transform(branches.begin(), branches.begin() + std::ssize(ends), ends.begin(), std::mem_fn(&Branch::end));
    return ends;
}

class LatticeMaker {
public:
    LatticeMaker(const InspectState& state, int step, int leaders)
        : state_(state), trace_(state.trace()), step_(step), winner_(*state.inspection(), trace_.winner()) {
        lattice.winner = unselected(winner_.words);
        lattice.written = winner_.texts(step + 1);
        lattice.rightToLeft = winner_.split.text.isRightToLeft();
        lattice.probabilities = state.inspection()->hasTokenScores();
        lattice.winnerSlots.resize(trace_.steps.size());
        for (Place place{trace_.lastStep(), trace_.ranking(trace_.lastStep()).front()}; place.step >= 0;
             place = ancestorAt(trace_, place, place.step - 1))
            lattice.winnerSlots[place.step] = place.slot;
        for (int piece = 0; piece < winner_.split.pieces.size(); ++piece)
            if (trace_.steps[piece]->beam[lattice.winnerSlots[piece]].guided)
                std::prev(std::ranges::upper_bound(lattice.winner, piece, {}, &LatticeWord::firstPiece))->guided = true;

        const std::vector<int> ranking = trace_.ranking(step);
        const Place selected = state.chosen() ? ancestorAt(trace_, *state.chosen(), step) : Place{step, ranking[0]};
        bool ranked = state.mineSelected();
        for (int rank = 0; rank < ranking.size(); ++rank) {
            const Place place{step, ranking[rank]};
            const bool chosen = !state.mineSelected() && state.keyOf(place) == state.keyOf(selected) && !ranked;
            ranked = ranked || chosen;
            if (rank < leaders || chosen)
                addEntry({.place = place, .ranks = {rank}, .selected = chosen});
        }
        if (!ranked)
            addEntry({.ending = Detour::Ending::Pruned, .place = selected, .selected = true});
        if (state.mine())
            addMine();
        for (const Place place : prunedBranches(trace_, lattice.winnerSlots, step))
            addEntry({.ending = Detour::Ending::Pruned, .place = place});
    }

    Lattice lattice;

private:
    static std::vector<LatticeWord> unselected(std::vector<LatticeWord> words) {
        for (LatticeWord& word : words)
            word.firstSelected = word.endSelected = 0;
        return words;
    }

    void addEntry(const Detour& pattern) {
        add({*state_.inspection(), trace_.hypothesis(pattern.place.step, pattern.place.slot)}, pattern);
    }

    void addMine() {
        const Trace& forced = state_.mine()->inspection.trace;
        const int step = step_ == trace_.lastStep() ? forced.lastStep() : std::min(step_, forced.lastStep());
        add({state_.mine()->inspection, forced.hypothesis(step, 0)},
            {.place = {step, -1}, .mine = true, .selected = state_.mineSelected()});
    }

    /// Where a reading differs from the winner as far as both have got. Two changes with one short word between them
    /// are one, since that word is most often an article that agrees by chance.
    std::vector<WordChange> changesOf(const WordedPath& reading, const Detour& pattern) const {
        const QStringList own = reading.texts(std::ssize(reading.split.pieces));
        const QStringList winner =
            pattern.ending == Detour::Ending::Pruned ? winner_.texts(pattern.place.step + 1) : lattice.written;
        std::vector<WordChange> changes;
        for (const WordChange& change : diffWords(own, winner)) {
            if (!changes.empty() && change.firstA == changes.back().endA + 1 && own[change.firstA - 1].size() <= 3) {
                changes.back().endA = change.endA;
                changes.back().endB = change.endB;
            } else {
                changes.push_back(change);
            }
        }
        // An unfinished hypothesis that is only some pieces behind or ahead does not differ there.
        if (!reading.finished && !changes.empty() && changes.back().endA == own.size()) {
            const QString rest = winner_.texts(std::ssize(winner_.split.pieces)).mid(changes.back().firstB).join(' ');
            if (rest.startsWith(own.mid(changes.back().firstA).join(' ')))
                changes.pop_back();
        }
        return changes;
    }

    void add(const WordedPath& reading, const Detour& pattern) {
        const std::vector<WordChange> changes = changesOf(reading, pattern);
        const bool brief = pattern.ending == Detour::Ending::Pruned && !pattern.selected;
        const int count = std::ssize(reading.words);
        for (const WordChange& change :
             std::span(changes).first(brief ? std::min<int>(1, changes.size()) : changes.size())) {
            Detour detour = pattern;
            detour.first = std::min<int>(change.firstB, std::ssize(lattice.written) - 1);
            detour.end = change.endB;
            weigh(detour, reading.words[std::min(change.firstA, count - 1)]);
            const int end = std::min(change.endA, count - (reading.finished ? 1 : 0));
            detour.words.assign(reading.words.begin() + std::min(change.firstA, end),
                                reading.words.begin() +
                                    (brief ? std::min(end, change.firstA + kMostPrunedWords) : end));
            if (!pattern.selected)
                detour.words = unselected(std::move(detour.words));
            if (!brief && end < count - (reading.finished ? 1 : 0))
                detour.ending = Detour::Ending::Rejoins;
            else if (pattern.ending != Detour::Ending::Pruned)
                detour.ending = reading.finished ? Detour::Ending::Finished : Detour::Ending::Open;
            merge(std::move(detour));
        }
        if (pattern.selected)
            markSharedWords(reading, changes);
    }

    /// Where one word is the beginning of the other, as "Blitz" is of "Blitze", the choice falls with the next token.
    void weigh(Detour& detour, const LatticeWord& own) {
        const LatticeWord& other = winner_.words[detour.first];
        const auto begins = [](const LatticeWord& part, const LatticeWord& whole) {
            return whole.text.size() > part.text.size() && whole.text.startsWith(part.text);
        };
        detour.probability = own.probability * (begins(own, other) ? own.next : 1);
        if (begins(other, own))
            lattice.winner[detour.first].probability = other.probability * other.next;
    }

    /// Hypotheses that differ in the same way share one detour.
    void merge(Detour detour) {
        const bool pruned = detour.ending == Detour::Ending::Pruned && !detour.selected;
        const auto same = std::ranges::find_if(lattice.detours, [&](const Detour& other) {
            if (pruned) // one that begins like another tells nothing new
                return other.first == detour.first && !other.words.empty() && !detour.words.empty() &&
                       other.words[0].text.startsWith(detour.words[0].text);
            return other.first == detour.first && other.end == detour.end && other.ending == detour.ending &&
                   std::ranges::equal(other.words, detour.words, {}, &LatticeWord::text, &LatticeWord::text);
        });
        if (same == lattice.detours.end()) {
            if (!pruned || (!detour.words.empty() && !detour.words[0].text.isEmpty()))
                lattice.detours.push_back(std::move(detour));
            return;
        }
        same->ranks.insert(same->ranks.end(), detour.ranks.begin(), detour.ranks.end());
        same->mine = same->mine || detour.mine;
        if (detour.selected) {
            same->selected = true;
            same->words = detour.words;
        }
    }

    void markSharedWords(const WordedPath& reading, const std::vector<WordChange>& changes) {
        auto change = changes.begin();
        for (int own = 0, word = 0;; ++own, ++word) {
            if (change != changes.end() && own == change->firstA) {
                own = change->endA;
                word = change++->endB;
            }
            if (own >= reading.words.size() || word >= lattice.written.size())
                return;
            lattice.winner[word].firstSelected = reading.words[own].firstSelected;
            lattice.winner[word].endSelected = reading.words[own].endSelected;
        }
    }

    const InspectState& state_;
    const Trace& trace_;
    int step_;
    WordedPath winner_;
};

} // namespace

bool startsUnspaced(const QString& word) {
    return !word.isEmpty() && isUnspaced(word.front()) && word.front().isLetter();
}

Lattice Lattice::of(const InspectState& state, int step, int leaders) {
    return LatticeMaker(state, step, leaders).lattice;
}

QString joinedWords(std::span<const LatticeWord> words) {
    QString text;
    for (const LatticeWord& word : words)
        text += (text.isEmpty() || word.text.isEmpty() || startsUnspaced(word.text) ? "" : " ") + word.text;
    return text;
}

QString describeDetour(const Lattice& lattice, const Detour& detour) {
    QStringList ranks;
    for (const int rank : detour.ranks)
        ranks << QString::number(rank + 1);
    const QString who = ranks.size() > 1   ? QObject::tr("Hypotheses %1").arg(ranks.join(", "))
                        : !ranks.isEmpty() ? QObject::tr("Hypothesis %1").arg(ranks.front())
                        : detour.mine      ? QObject::tr("Your translation")
                                      : QObject::tr("A branch that was pruned at step %1").arg(detour.place.step + 2);
    const QString own = joinedWords(detour.words);
    const QString replaced =
        joinedWords(std::span(lattice.winner).subspan(detour.first, std::max(0, detour.end - detour.first)));
    const QString what = own.isEmpty()        ? QObject::tr("without “%1”").arg(replaced)
                         : replaced.isEmpty() ? QObject::tr("with “%1” added").arg(own)
                                              : QObject::tr("“%1” instead of “%2”").arg(own, replaced);
    return QString("%1: %2.").arg(who, what) +
           (lattice.probabilities
                ? QObject::tr(" Its first word there has a probability of %1.").arg(formatPercent(detour.probability))
                : QString());
}

} // namespace beamscope
