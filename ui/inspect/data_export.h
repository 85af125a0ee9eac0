#pragma once

#include "core/analysis/coverage_table.h"
#include "core/model/inspection.h"

namespace beamscope {

/// The hypotheses of a step, best first, with every term of their scores. `suffix` is "json" or "csv".
QByteArray hypothesesData(const Inspection& inspection, int step, const QString& suffix);

/// A table's weights, coverage and terms. `suffix` is "json" or "csv".
QByteArray attentionData(const CoverageTable& table, const QString& suffix);

} // namespace beamscope
