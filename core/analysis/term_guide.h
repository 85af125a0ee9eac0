#pragma once

#include "core/model/model.h"
#include "core/search/guide.h"
#include "core/terms/term.h"

namespace beamscope {

/// Makes a search of the sentence use these terms wherever their sources stand in it, in any form that the language
/// allows. Null if there is none that the model can write. The model must outlive the guide.
std::shared_ptr<const Guide> termGuide(const Model& model, const Sentence& sentence, const std::vector<Term>& terms);

} // namespace beamscope
