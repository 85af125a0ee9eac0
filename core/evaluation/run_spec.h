#pragma once

#include "core/model/model_settings.h"

#include <QString>

#include <functional>
#include <vector>

namespace beamscope {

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
