#pragma once

#include "core/translation/hypothesis_json.h"
#include "core/translation/translation.h"

namespace beamscope {

/// `source`, `translation`, `words` and `findings`, with positions in code points.
QJsonObject toJson(const Review& review);

/// The command line's object for a segment: the same fields, with `hypotheses`, `repairs` and `passages`.
QJsonObject toJson(const Translation& translation);

} // namespace beamscope
