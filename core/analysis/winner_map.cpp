#include "core/analysis/winner_map.h"

#include "core/search/decoding.h"

#include <algorithm>
#include <cmath>

namespace beamscope {
namespace {

constexpr double kSliderMove = 0.05;
/// Hypotheses in one batch. More would be no faster, and one step could not give way soon enough.
constexpr int kMapBatchRows = 160;

double placeOnAxis(const std::vector<double>& axis, double value) {
    const auto above = std::upper_bound(axis.begin() + 1, axis.end() - 1, value);
    return static_cast<double>(above - axis.begin()) - (*above - value) / (*above - *(above - 1));
}

SearchOptions movedTo(SearchOptions options, double alpha, double beta) {
    options.alpha = std::clamp(alpha, 0.0, 1.0);
    options.beta = std::clamp(beta, 0.0, 1.0);
    return options;
}

} // namespace

SearchOptions withCoverageScore(SearchOptions options) {
    const Terms terms = options.scoring.final;
    if (!terms.cs)
        options.scoring = scoringNamed(!terms.ln ? "cs" : terms.cp ? "ln+cp+cs" : "ln+cs");
    return options;
}

SearchOptions WinnerMap::optionsAt(int column, int row) const {
    return movedTo(options, alphas[column], betas[row]);
}

double WinnerMap::columnOf(double alpha) const {
    return placeOnAxis(alphas, alpha);
}

double WinnerMap::rowOf(double beta) const {
    return placeOnAxis(betas, beta);
}

bool WinnerMap::complete() const {
    return std::ranges::count(cells, kPending) == 0;
}

WinnerMap WinnerMap::blank(const SearchOptions& options) {
    WinnerMap map{.options = withCoverageScore(options), .betas = {0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1}};
    // Length normalisation shrinks log P, so beside it the useful α is several times smaller.
    map.alphas =
        options.scoring.final.ln ? std::vector{0.0, 0.02, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.7, 1.0} : map.betas;
    map.cells.assign(map.alphas.size() * map.betas.size(), kPending);
    return map;
}

WinnerMap WinnerMap::reranking(const Trace& trace) {
    WinnerMap map = blank(trace.options);
    map.note(trace.winner());
    Trace moved = trace;
    for (int row = 0; row < map.betas.size(); ++row) {
        for (int column = 0; column < map.alphas.size(); ++column) {
            moved = reranked(moved, map.optionsAt(column, row));
            map.cells[row * map.alphas.size() + column] = map.note(moved.winner());
        }
    }
    return map;
}

int WinnerMap::note(const Hypothesis& winner) {
    const int index = std::ranges::find(winners, winner.tokens) - winners.begin();
    if (index == winners.size()) {
        winners.push_back(winner.tokens);
        coverages.push_back(winner.coverage());
    }
    return index;
}

WinnerMapper::WinnerMapper(std::shared_ptr<PrefixTree> tree, const SearchOptions& options, Constraints constraints)
    : tree_(std::move(tree)), constraints_(std::move(constraints)), map_(WinnerMap::blank(options)) {
    moveTo(options);
}

bool WinnerMapper::moveTo(const SearchOptions& options) {
    if (movedTo(withCoverageScore(options), 0, 0) != movedTo(map_.options, 0, 0))
        return false;
    // Searches under way start again. The tree remembers their steps.
    searches_.clear();
    tasks_.clear();
    waiting_ = {{options, -2}};
    if (options.scoring.final.cs) {
        for (const double move : {kSliderMove, -kSliderMove}) {
            waiting_.push_back({movedTo(options, options.alpha + move, options.beta), -1});
            waiting_.push_back({movedTo(options, options.alpha, options.beta + move), -1});
        }
    }
    const int columns = map_.alphas.size();
    const int column = std::lround(map_.columnOf(options.scoring.final.cs ? options.alpha : 0));
    const int row = std::lround(map_.rowOf(options.beta));
    for (int cell = 0; cell < map_.cells.size(); ++cell) {
        const int ring = std::max({1, std::abs(cell % columns - column), std::abs(cell / columns - row)});
        if (map_.cells[cell] == WinnerMap::kPending)
            waiting_.push_back({map_.optionsAt(cell % columns, cell / columns), ring, cell});
    }
    std::ranges::stable_sort(waiting_, {}, &Task::ring);
    return true;
}

void WinnerMapper::startBatch() {
    const int ring = waiting_.front().ring;
    const int most = std::max(1, kMapBatchRows / map_.options.beam);
    for (; !waiting_.empty() && waiting_.front().ring == ring && tasks_.size() < most; waiting_.pop_front()) {
        tasks_.push_back(waiting_.front());
        searches_.emplace_back(tree_, waiting_.front().options, constraints_);
    }
}

void WinnerMapper::record(const Task& task, const BeamSearch& search) {
    const bool first = stepBudget_ == 0;
    // A translation that mends an omission may be much longer than the first one, but hardly than its source.
    if (first)
        stepBudget_ = std::max<int>(search.trace().steps.size(), tree_->sourceLength()) * 3 / 2 + 8;
    if (task.cell < 0 && !first)
        return;
    const int winner = search.done() ? map_.note(search.trace().winner()) : WinnerMap::kRunaway;
    if (task.cell >= 0)
        map_.cells[task.cell] = winner;
}

bool WinnerMapper::work(std::chrono::milliseconds slice) {
    const auto deadline = std::chrono::steady_clock::now() + slice;
    while (!searches_.empty() || !waiting_.empty()) {
        if (searches_.empty())
            startBatch();
        advance(searches_);
        for (std::size_t i = 0; i < searches_.size();) {
            if (!searches_[i].done() && (stepBudget_ == 0 || searches_[i].trace().steps.size() < stepBudget_)) {
                ++i;
                continue;
            }
            record(tasks_[i], searches_[i]);
            searches_.erase(searches_.begin() + i);
            tasks_.erase(tasks_.begin() + i);
        }
        if (std::chrono::steady_clock::now() >= deadline)
            break;
    }
    return !searches_.empty() || !waiting_.empty();
}

} // namespace beamscope
