#pragma once

#include "core/model/model.h"

namespace beamscope {

/// Whether a word is common enough in lower case for the model's vocabulary to have it whole.
bool isCommonWord(const Model& model, const QString& word);

/// The stretches of a text that are ordinary words written in capitals, which models read badly. A text that is all
/// in capitals is one stretch from end to end.
std::vector<Span> findCapitals(const Model& model, const QString& text);

/// The text with those stretches as they would normally be written, at the same length.
QString inSentenceCase(const Model& model, QString text, const std::vector<Span>& capitals);

} // namespace beamscope
