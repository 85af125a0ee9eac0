#pragma once

#include "core/search/beam_search.h"

#include <stop_token>

namespace beamscope {

/// Asks the models, in as few batches as possible, for what the trees lack. Evicted ancestors are recomputed first.
void fillGaps(const std::vector<Gap>& gaps);

/// Moves every unfinished search one step on. They may share trees or not; the model sees them as one batch.
/// Returns whether any has steps left.
bool advance(std::span<BeamSearch> searches);
bool advance(std::span<BeamSearch* const> searches);

/// Advances until all are done and returns true, or until a stop is requested and returns false.
bool runToEnd(std::span<BeamSearch> searches, const std::stop_token& stop = {});

/// One whole search. The trace is not `done` if it was stopped.
Trace search(std::shared_ptr<PrefixTree> tree, const SearchOptions& options, Constraints constraints = {},
             const std::stop_token& stop = {});

/// The model's `count` likeliest tokens after a prefix.
std::vector<Candidate> alternatives(PrefixTree& tree, std::span<const Token> prefix, int count);

} // namespace beamscope
