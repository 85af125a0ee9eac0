#include "core/translation/batch.h"

#include "core/search/decoding.h"

#include <algorithm>
#include <deque>

namespace beamscope {
namespace {

/// Prefixes in one call of the model. More would not use the weights any better, and would push states out of the
/// cache.
constexpr int kBatchRows = 144;
/// Finished items wait for slower ones before them, and hold their traces meanwhile.
constexpr std::size_t kMostWaiting = 192;

/// Of the states of all running searches. It is reached only by large models.
constexpr double kBatchBytes = 300e6;

/// About how many prefixes an item's next step will ask for. Searches over one tree share most of theirs.
int rowsOf(const BatchItem& item) {
    int rows = 0;
    for (const BeamSearch& search : item.searches)
        rows = std::max(rows, search.width());
    return item.searches.size() > 1 ? 2 * rows : rows;
}

/// About the most that an item's states will take: its source's, and those of a beam that parts near its end.
double bytesOf(const BatchItem& item, int rows) {
    const PrefixTree& tree = *item.sentence.tree;
    const double positions = (tree.sourceLength() + 10) * (1.75 + rows / 4.0);
    return rows == 0 ? 0 : positions * static_cast<double>(tree.model().stateSize() * sizeof(float));
}

} // namespace

void decodeBatched(std::size_t count, int batch, const std::function<BatchItem(std::size_t)>& start,
                   const std::function<void(std::size_t, BatchItem)>& finish, const Progress& progress) {
    std::deque<BatchItem> items;
    for (std::size_t finished = 0; finished < count;) {
        progress.report("Translating", static_cast<qint64>(finished), static_cast<qint64>(count));
        std::vector<BeamSearch*> running;
        int rows = 0;
        int sentences = 0;
        double bytes = 0;
        for (std::size_t i = 0; finished + i < count; ++i) {
            if (i == items.size()) {
                if (batch > 0 ? sentences >= batch
                              : rows >= kBatchRows || bytes >= kBatchBytes || items.size() >= kMostWaiting)
                    break;
                items.push_back(start(finished + i));
            }
            const int needed = rowsOf(items[i]);
            rows += needed;
            sentences += needed > 0 ? 1 : 0;
            bytes += bytesOf(items[i], needed);
            for (BeamSearch& search : items[i].searches)
                running.push_back(&search);
        }
        advance(running);
        for (const BatchItem& item : items)
            if (rowsOf(item) == 0)
                item.sentence.tree->rest();
        for (; !items.empty() && rowsOf(items.front()) == 0; items.pop_front())
            finish(finished++, std::move(items.front()));
    }
    progress.report("Translating", static_cast<qint64>(count), static_cast<qint64>(count));
}

BatchItem singleSearch(Sentence sentence, const SearchOptions& options, Constraints constraints) {
    sentence.tree->setBudget(0);
    BatchItem item{std::move(sentence)};
    item.searches.emplace_back(item.sentence.tree, options, std::move(constraints));
    return item;
}

} // namespace beamscope
