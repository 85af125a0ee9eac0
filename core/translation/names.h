#pragma once

#include "core/model/model.h"

namespace beamscope {

/// Whether a text is only the name of a person, a company or a street, as in a signature or a list. A model would
/// translate those that are ordinary words too.
bool isName(const Model& model, const QString& text);

} // namespace beamscope
