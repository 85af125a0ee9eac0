#include "core/translation/batch.h"

#include "core/search/decoding.h"

#include <algorithm>
#include <deque>

namespace beamscope {
namespace {

/// Prefixes in one call of the model. More would not use the weights any better, and would push states out of the
/// cache.
constexpr int kBatchRows = 144;
/// Finished items wait for slower ones before them, and hold their memory meanwhile.
constexpr std::size_t kMostWaiting = 192;

/// About how many prefixes an item's next step will ask for. Searches over one tree share most of theirs.
int rowsOf(const BatchItem& item) {
    int rows = 0;
    for (const BeamSearch& search : item.searches)
        rows = std::max(rows, search.width());
    return item.searches.size() > 1 ? 2 * rows : rows;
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
        for (std::size_t i = 0; finished + i < count; ++i) {
            if (i == items.size()) {
                if (batch > 0 ? sentences >= batch : rows >= kBatchRows || items.size() >= kMostWaiting)
                    break;
                items.push_back(start(finished + i));
            }
            const int needed = rowsOf(items[i]);
            rows += needed;
            sentences += needed > 0 ? 1 : 0;
            for (BeamSearch& search : items[i].searches)
                running.push_back(&search);
        }
        advance(running);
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
