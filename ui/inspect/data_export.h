#pragma once

#include "core/analysis/coverage_table.h"
#include "core/model/inspection.h"
#include "ui/export.h"

namespace beamscope {

/// JSON and CSV of a step's hypotheses, best first, with every term of their scores.
Export hypothesesData(std::shared_ptr<const Inspection> inspection, int step);

/// JSON and CSV of a table's weights, coverage and terms.
Export attentionData(CoverageTable table);

} // namespace beamscope
