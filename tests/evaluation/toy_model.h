#pragma once

#include "core/evaluation/runner.h"

namespace beamscope::test {

/// An engine whose model answers at random, the same way for the same source. Each source word is a piece, and target
/// token n reads "wn".
Engine toyEngine(const QString& fingerprint = "toy");

/// Sentences for it, with what `ln` at beam 8 makes of them as their references.
Corpus toyCorpus(int lines);

} // namespace beamscope::test
