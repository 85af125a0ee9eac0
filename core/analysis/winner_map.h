#pragma once

#include "core/search/beam_search.h"

#include <chrono>
#include <deque>

namespace beamscope {

/// The same settings under the nearest scoring that has an α and a β.
SearchOptions withCoverageScore(SearchOptions options);

/// Which translation wins at each α and β. A plain value that may go to another thread.
struct WinnerMap {
    static constexpr int kPending = -1; ///< not searched yet
    static constexpr int kRunaway = -2; ///< given up: its search went on far longer than the first one

    SearchOptions options;      ///< all settings but α and β
    std::vector<double> alphas; ///< [columns], rising; finer near 0 beside length normalisation
    std::vector<double> betas;  ///< [rows], rising
    std::vector<int> cells;     ///< [rows][columns]: an index into `winners`, kPending or kRunaway
    /// In the order in which they were met. The first is the winner at the setting that the map began from.
    std::vector<std::vector<Token>> winners;
    std::vector<std::vector<double>> coverages; ///< [winners][units]

    /// With every cell pending.
    static WinnerMap blank(const SearchOptions& options);
    /// For a list that cannot be searched again: each cell reranks the trace's last beam.
    static WinnerMap reranking(const Trace& trace);
    /// Its index, after adding it if it is new.
    int note(const Hypothesis& winner);

    int at(int column, int row) const { return cells[row * alphas.size() + column]; }
    SearchOptions optionsAt(int column, int row) const;
    /// Where a value lies on its axis, in cells: 2.5 is half way between the middles of cells 2 and 3.
    double columnOf(double alpha) const;
    double rowOf(double beta) const;
    bool complete() const;
};

/// Fills a map with real searches, outward from a setting, a little at a time. First it runs the settings 0.05 away
/// from that one, so that a small move of a slider finds the tree ready. Other searches may use the tree between calls.
class WinnerMapper {
public:
    WinnerMapper(std::shared_ptr<PrefixTree> tree, const SearchOptions& options, Constraints constraints = {});

    /// Works for about `slice`, and at least one step of the model. Returns whether there is more to do.
    bool work(std::chrono::milliseconds slice = std::chrono::milliseconds(30));
    /// Goes on outward from another α and β, keeping the cells. If other settings differ too, it returns false and
    /// changes nothing: they need a new mapper, as a new sentence or new constraints do.
    bool moveTo(const SearchOptions& options);

    const WinnerMap& map() const { return map_; }

private:
    struct Task {
        SearchOptions options;
        int ring = 0;  ///< distance from the current setting, in cells
        int cell = -1; ///< −1 only warms the tree
    };

    void startBatch();
    void record(const Task& task, const BeamSearch& search);

    std::shared_ptr<PrefixTree> tree_;
    Constraints constraints_;
    WinnerMap map_;
    std::deque<Task> waiting_;
    std::vector<Task> tasks_; ///< [searches_]
    std::vector<BeamSearch> searches_;
    int stepBudget_ = 0; ///< 0 until the first search has ended
};

} // namespace beamscope
