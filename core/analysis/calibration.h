#pragma once

#include "core/model/model.h"
#include "core/model/model_settings.h"

namespace beamscope {

/// Finds the attention that best says which source words a translation has covered, without gold alignments.
///
/// The model translates some sentences. Then source words are taken out one at a time: the target word that becomes
/// much less likely was that word's translation. Heads are chosen for agreeing with those links. With no `sentences`,
/// built-in ones are used, or for other languages strings of the model's common words. Nothing is tuned or saved.
/// Throws Cancelled.
ModelSettings calibrate(const Model& model, const QStringList& sentences = {}, const Progress& progress = {});

} // namespace beamscope
