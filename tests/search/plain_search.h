#pragma once

#include "core/search/decoding.h"
#include "tests/support/scripted_model.h"

#include <QString>

#include <random>

namespace beamscope::test {

using Scripted = std::function<Script(const std::vector<Token>&)>;

struct PlainHypothesis {
    std::vector<Token> tokens;
    double logProb = 0;
    std::vector<double> coverage;
    double score = 0;

    bool finished() const { return !tokens.empty() && tokens.back() == kScriptedEnd; }
};

/// Beam search as it is defined: every continuation of every hypothesis is scored, and all are sorted. It shares no
/// code with the product. Returns the final beam, best first.
std::vector<PlainHypothesis> plainSearch(const Scripted& model, int sourceLength, const SearchOptions& options);

/// Seeded answers drawn from a few round values, so that scores often tie and coverages are often exactly 0.
Scripted coarseScript(unsigned seed, int sourceLength, int vocabulary);

/// Any scoring, with each weight often at an end of its range.
SearchOptions randomOptions(std::mt19937& random, int largestBeam);

/// Everything in a trace, to the last bit, as text that a failed comparison can show.
QString fingerprint(const Trace& trace);

} // namespace beamscope::test
