#pragma once

#include "core/model/inspection.h"
#include "core/text/checked_json.h"

namespace beamscope {

/// Only what the model said is written: tokens, log probabilities and attention. See docs/file-format.md.
QJsonObject toJson(const Inspection& inspection);

/// Coverage, lengths and scores are worked out again and every index is checked, so whatever the file held, the views
/// get a trace that agrees with itself. Throws Error or std::invalid_argument.
Inspection inspectionFromJson(const CheckedJson& json);

/// How much each unit of coverage counts.
QJsonArray weightsJson(const Focus& focus);

} // namespace beamscope
