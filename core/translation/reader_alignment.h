#pragma once

#include "core/model/n_best.h"
#include "core/model/reader/reader.h"

namespace beamscope {

/// The list with the second reader's word links in place of attention. A word that is translated then has a coverage
/// of about 1. Throws Cancelled.
NBest alignedByReader(NBest list, const Reader& reader, const Progress& progress = {});

} // namespace beamscope
