#pragma once

#include "core/model/model.h"

namespace beamscope {

/// A part of a source and the part of its translation that goes with it. Either may be empty.
struct SpanPair {
    Span source;
    Span target;
};

/// Cuts a text and its translation into matching parts, in order, each within the model's limit. Sentences are matched
/// by length. One without a counterpart stays with a neighbour, where attention will show that it has none.
std::vector<SpanPair> pairSentences(const Model& model, const QString& source, const QString& target);

} // namespace beamscope
