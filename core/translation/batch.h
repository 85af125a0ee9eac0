#pragma once

#include "core/model/model.h"
#include "core/search/beam_search.h"

namespace beamscope {

/// One sentence and the searches to run over its tree.
struct BatchItem {
    Sentence sentence;
    std::vector<BeamSearch> searches;
};

/// Decodes `count` sentences, several at a time, starting the next whenever one ends. `start` makes item i, and
/// `finish` receives it, in order, with every search done. `batch` is the most sentences at once; 0 chooses by the
/// beam sizes. Throws Cancelled.
void decodeBatched(std::size_t count, int batch, const std::function<BatchItem(std::size_t index)>& start,
                   const std::function<void(std::size_t index, BatchItem item)>& finish, const Progress& progress = {});

/// An item that is searched once, and so keeps nothing that its beam does not need.
BatchItem singleSearch(Sentence sentence, const SearchOptions& options, Constraints constraints = {});

} // namespace beamscope
