#pragma once

#include "core/model/model.h"

#include <QJsonArray>
#include <QJsonObject>

namespace beamscope {

QJsonObject toJson(const Hypothesis& hypothesis, const Model& model);

/// The last beam of a trace, best first.
QJsonArray hypothesesJson(const Trace& trace, const Model& model);

} // namespace beamscope
