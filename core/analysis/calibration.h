#pragma once

#include "core/model/model.h"
#include "core/model/model_settings.h"

namespace beamscope {

/// Ten or more built-in sentences in the model's source language. If there are none in it, or the model does not say
/// which it is, they are in the language that its vocabulary fits best, other than its target.
QStringList sampleSentences(const Model& model);

/// Finds the attention that best says which source words a translation has covered, without gold alignments.
///
/// The model translates some sentences. Then source words are taken out one at a time: the target word that becomes
/// much less likely was that word's translation. Heads are chosen for agreeing with those links. How rare the words are
/// gives their weights. With no `sentences`, sampleSentences() are used. Nothing is tuned or saved. Throws Cancelled.
ModelSettings calibrate(const Model& model, const QStringList& sentences = {}, const Progress& progress = {});

} // namespace beamscope
