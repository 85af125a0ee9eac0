#pragma once

#include "core/model/vocabulary.h"
#include "core/training/training.h"

namespace beamscope {

struct Example {
    std::vector<Token> source;
    std::vector<Token> target; ///< with the end token
};

/// Examples with sources of one length, so that the encoder needs no mask.
using ExampleBatch = std::vector<const Example*>;

/// The pairs that have text on both sides. Throws Error if the sides differ in length or no pair is left.
ParallelText usablePairs(const ParallelText& text, const QString& name);

/// Moves every hundredth pair, up to 1,000 and at least one, out of `text`.
ParallelText holdOut(ParallelText& text);

/// A SentencePiece model of at most `pieces` pieces, none of which crosses a word. A source side is normalised; a
/// target side is not, so that the output has the text's own characters.
QByteArray learnPieces(const QStringList& lines, int pieces, bool isSource);

Example exampleOf(const QString& source, const QString& target, const Vocabulary& from, const Vocabulary& to);
/// Leaves out pairs that are too long, and throws Error if all are.
std::vector<Example> examplesOf(const ParallelText& text, const Vocabulary& from, const Vocabulary& to);

/// Batches of about `tokens` target tokens with little padding, in an order that depends on the seed alone.
std::vector<ExampleBatch> shuffledBatches(const std::vector<Example>& examples, int tokens, unsigned seed);

} // namespace beamscope
