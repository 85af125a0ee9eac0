#pragma once

#include "core/model/n_best.h"
#include "core/text/checked_json.h"

namespace beamscope {

/// One sentence of the JSON that docs/importing.md describes, which is also how a case file keeps it.
QJsonObject toJson(const NBest& list);

/// Throws Error.
NBest nBestFromJson(const CheckedJson& json);

} // namespace beamscope
