#pragma once

#include "core/text/quantities/scanner.h"

namespace beamscope::quantities {

/// "5:30", "12 a.m.", "halb neun", "下午三点", "noon"
std::optional<Quantity> readTime(const Scanner& text, int start);

/// "Tue, Mar 4", "15. März 2021", "2021-03-15", "3月15日", "Friday"
std::optional<Quantity> readDate(const Scanner& text, int start);

} // namespace beamscope::quantities
