#pragma once

#include "core/search/scoring.h"

#include <QString>

#include <functional>
#include <vector>

namespace beamscope {

/// A setting that weighs a term of the score, and so can be tuned.
struct Weight {
    const char* flag;
    const char* symbol;
    double SearchOptions::*value;
    bool Terms::*term;
};

inline constexpr std::array<Weight, 5> kWeights{{
    {"alpha", "α", &SearchOptions::alpha, &Terms::cs},
    {"beta", "β", &SearchOptions::beta, &Terms::cs},
    {"ln-weight", "w", &SearchOptions::lnWeight, &Terms::ln},
    {"ln-offset", "d", &SearchOptions::lnOffset, &Terms::ln},
    {"cp-weight", "γ", &SearchOptions::cpWeight, &Terms::cp},
}};

/// The weights that these terms use.
std::vector<Weight> weightsOf(Terms terms);

/// `cs@10:alpha=0.3,beta=0.2`: all that decides a search's result, and no setting that its scoring ignores.
QString specOf(const SearchOptions& options);

/// The same for all that decides which hypotheses are in the beam, whatever their final ranking.
QString pruningSpecOf(const SearchOptions& options);

/// `α 0.3, β 0.2`
QString weightsText(const SearchOptions& options);

/// Reads `SCORING[@BEAM][:NAME=VALUE,...]`; what it leaves out comes from `defaults`. Throws std::invalid_argument.
SearchOptions parseSpec(const QString& spec, const std::function<SearchOptions(const Scoring&)>& defaults);

/// Reads a list such as `4, 10, 100`. Throws UsageError.
std::vector<int> parseBeams(const QString& list);

} // namespace beamscope
