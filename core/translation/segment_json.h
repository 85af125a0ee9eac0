#pragma once

#include "core/analysis/review.h"

#include <QJsonArray>
#include <QJsonObject>

namespace beamscope {

/// `source`, `translation`, `words` and `findings`, with positions in code points.
QJsonObject toJson(const Review& review);

QJsonObject toJson(const Hypothesis& hypothesis, const Model& model);

/// The last beam of a trace, best first.
QJsonArray hypothesesJson(const Trace& trace, const Model& model);

} // namespace beamscope
