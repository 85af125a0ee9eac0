#include "ui/inspect/beam_layout.h"

#include "core/model/byte_pieces.h"
#include "ui/inspect/lattice.h"

#include <algorithm>
#include <cmath>

namespace beamscope {
namespace {

/// How far an entry's best descendant gets.
struct EntryFate {
    Place end;
    int rank = 0; ///< of that descendant, at its step
    bool drawn = false;
    bool pinned = false;

    bool outlasts(const EntryFate& other) const {
        return end.step != other.end.step ? end.step > other.end.step : rank < other.rank;
    }
};

class BeamLayoutMaker {
public:
    BeamLayoutMaker(const InspectState& state, const BeamDetail& detail) : state_(state), trace_(state.trace()) {
        findFates();
        for (int step = 0; step <= trace_.lastStep(); ++step) {
            const std::vector<int> ranking = trace_.ranking(step);
            for (int rank = 0; rank < std::min<int>(detail.leaders, ranking.size()); ++rank)
                draw({step, ranking[rank]}, rank == 0 || step == trace_.lastStep());
        }
        if (state.chosen())
            draw(*state.chosen());
        unfold(detail.unfolded);
        const std::vector<Place> mine = drawMine();
        makeNodes();
        addMine(mine);
        linkChildren();
    }

    BeamLayout layout;

private:
    const std::vector<Entry>& beam(int step) const { return trace_.steps[step]->beam; }

    void findFates() {
        const int last = trace_.lastStep();
        fates_.resize(last + 1);
        for (int step = last; step >= 0; --step) {
            const std::vector<int> ranking = trace_.ranking(step);
            fates_[step].resize(ranking.size());
            for (int rank = 0; rank < ranking.size(); ++rank)
                fates_[step][ranking[rank]] = {{step, ranking[rank]}, rank};
            for (int slot = 0; step < last && slot < beam(step + 1).size(); ++slot)
                if (EntryFate& parent = fates_[step][beam(step + 1)[slot].parent];
                    fates_[step + 1][slot].outlasts(parent))
                    parent = fates_[step + 1][slot];
        }
    }

    void draw(Place place, bool pin = true) {
        for (; place.step >= 0; place = ancestorAt(trace_, place, place.step - 1)) {
            EntryFate& fate = fates_[place.step][place.slot];
            if (fate.pinned || (fate.drawn && !pin))
                return;
            fate.drawn = true;
            fate.pinned = pin;
        }
    }

    void unfold(QHash<PrefixKey, int> wanted) {
        for (int step = 0; step <= trace_.lastStep() && !wanted.isEmpty(); ++step) {
            for (int slot = 0; slot < beam(step).size(); ++slot) {
                const auto more = wanted.find(step == 0 ? 0 : state_.keyOf({step - 1, beam(step)[slot].parent}));
                if (more == wanted.end())
                    continue;
                if (fates_[step][slot].drawn) // it may have been folded for lack of room
                    draw({step, slot});
                else if ((*more)-- > 0)
                    draw(fates_[step][slot].end);
            }
        }
    }

    /// The entries that the user's translation shares with the search.
    std::vector<Place> drawMine() {
        std::vector<Place> path;
        for (int step = 0; state_.mine() && step <= trace_.lastStep(); ++step) {
            const std::vector<Token>& tokens = state_.mine()->answer.mine.tokens;
            const auto found = std::ranges::find_if(beam(step), [&](const Entry& entry) {
                return step < tokens.size() && entry.token == tokens[step] &&
                       entry.parent == (path.empty() ? -1 : path.back().slot);
            });
            if (found == beam(step).end())
                break;
            path.push_back({step, static_cast<int>(found - beam(step).begin())});
            draw(path.back());
        }
        return path;
    }

    /// What an unknown token or some bytes stand for shows only from those around them, so the whole line is read.
    QString textInLine(const Inspection& owner, const BeamNode& node, const EntryFate& fate) const {
        const SplitText line =
            owner.join(node.slot < 0 ? owner.trace.winner().tokens : trace_.tokens(fate.end.step, fate.end.slot));
        return line.pieces[node.column - 1].span.of(line.text);
    }

    int addNode(BeamNode node, const EntryFate& fate) {
        if (node.parent >= 0) {
            const Inspection& owner = node.slot < 0 ? state_.mine()->inspection : *state_.inspection();
            const QString piece = node.token == owner.endToken ? ' ' + QObject::tr("end") : owner.piece(node.token);
            node.text = piece.isEmpty() || hasBytePieces(piece) ? textInLine(owner, node, fate) : piece.trimmed();
            if (node.text.isEmpty() && hasBytePieces(piece))
                node.text = kPartOfCharacter;
            node.joins =
                node.column > 1 && !piece.startsWith(' ') && !node.text.isEmpty() && !startsUnspaced(node.text);
        }
        node.pinned = fate.pinned;
        layout.columns = std::max(layout.columns, node.column + 1);
        layout.nodes.push_back(std::move(node));
        nodeFates_.push_back(fate);
        return static_cast<int>(layout.nodes.size()) - 1;
    }

    void makeNodes() {
        addNode({.lastAlive = trace_.lastStep()}, {.pinned = true});
        std::vector<int> above; // the node of each slot of the step before
        for (int step = 0; step <= trace_.lastStep(); ++step) {
            std::vector<int> here(beam(step).size(), -1);
            for (int slot = 0; slot < here.size(); ++slot) {
                const Entry& entry = beam(step)[slot];
                const EntryFate& fate = fates_[step][slot];
                const int parent = step == 0 ? 0 : above[entry.parent];
                if (entry.length <= step) {
                    here[slot] = parent; // it had finished, and was only kept
                } else if (const auto twin = byKey_.constFind(state_.keyOf({step, slot})); twin != byKey_.constEnd()) {
                    here[slot] = *twin; // an imported list holds a shared prefix once for each hypothesis
                    layout.nodes[*twin].pinned = layout.nodes[*twin].pinned || fate.pinned;
                } else if (fate.drawn) {
                    const double before = step == 0 ? 0 : beam(step - 1)[entry.parent].measures.logProb;
                    here[slot] = addNode({.parent = parent,
                                          .column = step + 1,
                                          .slot = slot,
                                          .token = entry.token,
                                          .probability = std::exp(entry.measures.logProb - before),
                                          .lastAlive = fate.end.step,
                                          .finished = entry.finished,
                                          .guided = entry.guided,
                                          .deadEnd = entry.finished || fate.end.step == step},
                                         fate);
                    if (state_.inspection()->imported)
                        byKey_.insert(state_.keyOf({step, slot}), here[slot]);
                } else if (parent >= 0) {
                    ++layout.nodes[parent].folded;
                }
                if (here[slot] >= 0)
                    layout.nodeOfEntry.insert({step, slot}, here[slot]);
            }
            above = std::move(here);
        }
    }

    void addMine(const std::vector<Place>& shared) {
        if (!state_.mine())
            return;
        const Hypothesis& mine = state_.mine()->answer.mine;
        int node = 0;
        for (int step = 0; step < mine.tokens.size(); ++step) {
            node = step < shared.size() ? layout.nodeAt(shared[step])
                                        : addNode({.parent = node,
                                                   .column = step + 1,
                                                   .token = mine.tokens[step],
                                                   .probability = std::exp(mine.tokenLogProbs[step]),
                                                   .finished = step + 1 == mine.tokens.size()},
                                                  {.end = {-1, 0}, .pinned = true});
            layout.nodes[node].mine = true;
        }
    }

    void linkChildren() {
        for (int node = 1; node < layout.nodes.size(); ++node)
            layout.nodes[layout.nodes[node].parent].children.push_back(node);
        for (BeamNode& node : layout.nodes)
            std::ranges::sort(node.children, [this](int a, int b) { return nodeFates_[a].outlasts(nodeFates_[b]); });
    }

    const InspectState& state_;
    const Trace& trace_;
    std::vector<std::vector<EntryFate>> fates_; ///< [steps][beam]
    std::vector<EntryFate> nodeFates_;          ///< [nodes]
    QHash<PrefixKey, int> byKey_;
};

} // namespace

BeamLayout BeamLayout::of(const InspectState& state, const BeamDetail& detail) {
    return state.inspection() ? BeamLayoutMaker(state, detail).layout : BeamLayout();
}

} // namespace beamscope
