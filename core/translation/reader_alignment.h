#pragma once

#include "core/analysis/review.h"
#include "core/model/n_best.h"
#include "core/model/reader/reader.h"

namespace beamscope {

/// The list with the second reader's word links in place of attention. A word that is translated then has a coverage
/// of about 1. Throws Cancelled.
NBest alignedByReader(NBest list, const Reader& reader, const Progress& progress = {});

/// All the checks that need no translation model, on texts whose languages are not known. The reader may be null.
Review reviewWithoutModel(const QString& source, const QString& target, const Reader* reader,
                          const Progress& progress = {});

} // namespace beamscope
