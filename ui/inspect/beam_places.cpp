#include "ui/inspect/beam_places.h"

#include <algorithm>
#include <numeric>

namespace beamscope {
namespace {

// In pixels at a 13-pixel font.
constexpr double kRootLeft = 6;
constexpr double kLeastColumn = 14;
constexpr double kLeastColumnGap = 16;
constexpr double kMostColumnGap = 48;
constexpr double kWordGap = 9;
constexpr double kForkGap = 16;
constexpr double kMostSpread = 22; ///< added to those two where there is room
constexpr double kCrossWidth = 12; ///< of the mark after a pruned branch

/// The first free row at each x.
class Skyline {
public:
    int freeRow(double left, double right) {
        const std::span<int> rows = over(left, right);
        return std::ranges::max(rows);
    }

    void take(double left, double right, int row) {
        for (int& free : over(left, right))
            free = std::max(free, row + 1);
    }

private:
    std::span<int> over(double left, double right) {
        const auto first = static_cast<std::size_t>(std::max(0.0, left) / 2);
        const auto end = static_cast<std::size_t>(right / 2) + 1;
        rows_.resize(std::max(rows_.size(), end));
        return std::span(rows_).subspan(first, end - first);
    }

    std::vector<int> rows_; ///< one for every two pixels
};

/// A branch goes on into the child that lasts longest. Its other children start branches below it, those that fork
/// last first, so no edges cross.
class BeamPlacer {
public:
    BeamPlacer(const BeamLayout& layout, const BeamRuler& ruler)
        : nodes_(layout.nodes), ruler_(ruler), steps_(ruler.arrangement == Arrangement::Steps) {
        std::vector<bool> bold(nodes_.size(), steps_); // in columns, whichever branch leads is bold
        for (int node = 0; !nodes_[node].children.empty();)
            bold[node = nodes_[node].children.front()] = true;
        for (int node = 0; node < nodes_.size(); ++node) {
            NodeBox& box = blank_.emplace_back(NodeBox{.folded = nodes_[node].folded});
            writeLabel(node, box);
            widths_.push_back(ruler.width(box.label, bold[node]));
        }
        if (steps_)
            measureColumns(layout.columns);
    }

    /// No pruned branch goes more than `depth` rows below the whole translation that it hangs from.
    BeamPlaces place(int depth, double spread = 0) {
        spread_ = spread;
        places_ = {blank_};
        skyline_ = {};
        for (std::vector<std::pair<int, int>> starts{{0, 0}}; !starts.empty();) {
            auto [first, anchor] = starts.back();
            starts.pop_back();
            std::vector<int> branch{first};
            while (!nodes_[branch.back()].children.empty())
                branch.push_back(nodes_[branch.back()].children.front());

            // Whole translations are straight, to be read. Were the pruned ones too, each would lie below the next,
            // and a long sentence would be a staircase.
            const bool whole = nodes_[first].lastAlive == nodes_[0].lastAlive || nodes_[branch.back()].mine;
            const int lowest = placeBranch(branch, whole);
            if (!nodes_[first].pinned && lowest > anchor + depth) {
                for (const int node : branch)
                    places_.boxes[node].row = -1;
                ++places_.boxes[nodes_[first].parent].folded;
                continue;
            }
            for (const int node : branch) {
                const NodeBox& box = places_.boxes[node];
                skyline_.take(footprint(node).first, footprint(node).second, box.row);
                places_.width = std::max(places_.width, box.right + 2 * kCrossWidth * ruler_.unit);
                const std::vector<int>& children = nodes_[node].children;
                for (auto child = std::ssize(children) - 1; child > 0; --child)
                    starts.emplace_back(children[child], whole ? lowest : anchor);
            }
            places_.rows = std::max(places_.rows, lowest + 1);
        }
        return places_;
    }

private:
    void writeLabel(int index, NodeBox& box) const {
        if (index == 0)
            return;
        const BeamNode& node = nodes_[index];
        const BeamNode& parent = nodes_[node.parent];
        box.attached = !steps_ && node.joins && parent.children.front() == index;
        if (node.text.isEmpty())
            box.label = steps_ || node.children.empty() ? "␣" : "";
        else if (node.joins && !box.attached && !parent.text.isEmpty() && node.text.front().isLetterOrNumber())
            box.label = "·" + node.text;
        else
            box.label = node.text;
    }

    void measureColumns(int count) {
        std::vector<double> widths(count, kLeastColumn * ruler_.unit);
        for (int node = 0; node < nodes_.size(); ++node)
            widths[nodes_[node].column] = std::max(widths[nodes_[node].column], widths_[node]);
        const double spare = ruler_.room - std::accumulate(widths.begin(), widths.end(), 0.0);
        columnGap_ = std::clamp(spare / count, kLeastColumnGap * ruler_.unit, kMostColumnGap * ruler_.unit);
        double x = 0;
        for (const double width : widths) {
            columns_.emplace_back(x, x + width);
            x += width + columnGap_;
        }
    }

    /// What no other branch may share a row with.
    std::pair<double, double> footprint(int node) const {
        const NodeBox& box = places_.boxes[node];
        return steps_ ? columns_[nodes_[node].column]
                      : std::pair(box.fork - kWordGap * ruler_.unit, box.right + kCrossWidth * ruler_.unit);
    }

    /// Puts the nodes in one row, after their parent. `drops` leaves room for a curve before them.
    void lineUp(std::span<const int> run, int row, bool drops) {
        for (const int node : run) {
            NodeBox& box = places_.boxes[node];
            box.row = row;
            if (steps_) {
                const auto [left, right] = columns_[nodes_[node].column];
                box.left = (left + right - widths_[node]) / 2;
                box.fork = left - columnGap_ / 2;
            } else {
                const double start = node == 0 ? 0 : places_.boxes[nodes_[node].parent].right;
                const double gap = node == 0                                                 ? kRootLeft
                                   : std::exchange(drops, false) || nodes_[node].parent == 0 ? kForkGap
                                   : box.attached                                            ? 0
                                                                                             : kWordGap;
                box.left = start + gap * ruler_.unit + (node > 0 && gap > 0 ? spread_ : 0);
                box.fork = start + 0.4 * (kForkGap * ruler_.unit + spread_);
            }
            box.right = box.left + widths_[node];
        }
    }

    /// Returns its lowest row. One that is not straight drops, between words, wherever its row is taken.
    int placeBranch(std::span<const int> branch, bool straight) {
        int row = branch.front() == 0 ? 0 : places_.boxes[nodes_[branch.front()].parent].row + 1;
        for (auto first = branch.begin(); first != branch.end();) {
            const auto end = straight ? branch.end() : std::find_if(first + 1, branch.end(), [this](int node) {
                return !places_.boxes[node].attached;
            });
            const auto freeRow = [&] {
                return skyline_.freeRow(footprint(*first).first, footprint(*(end - 1)).second);
            };
            lineUp({first, end}, row, first == branch.begin());
            if (freeRow() > row) {
                lineUp({first, end}, row, true);
                row = freeRow();
                lineUp({first, end}, row, true);
            }
            first = end;
        }
        return row;
    }

    const std::vector<BeamNode>& nodes_;
    const BeamRuler& ruler_;
    bool steps_;
    std::vector<NodeBox> blank_; ///< [nodes], with labels but no places
    std::vector<double> widths_; ///< [nodes]
    std::vector<std::pair<double, double>> columns_;
    double columnGap_ = 0;
    double spread_ = 0;
    Skyline skyline_;
    BeamPlaces places_;
};

} // namespace

BeamPlaces BeamPlaces::of(const BeamLayout& layout, const BeamRuler& ruler) {
    if (layout.nodes.empty())
        return {};
    BeamPlacer placer(layout, ruler);
    BeamPlaces places = placer.place(std::ssize(layout.nodes));
    const double spread = std::clamp((ruler.room - places.width) / layout.columns, 0.0, kMostSpread * ruler.unit);
    if (spread > 0)
        places = placer.place(std::ssize(layout.nodes), spread);
    for (int depth = std::min(ruler.mostRows - 1, 4); depth > 0 && places.rows > ruler.mostRows; --depth)
        places = placer.place(depth, spread);
    return places;
}

} // namespace beamscope
