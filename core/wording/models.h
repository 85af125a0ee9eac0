#pragma once

#include "core/translation/model_choice.h"

namespace beamscope {

/// "243 MB" or "about 2.5 GB"; empty if not known.
QString sizeText(const ListedModel& model);
/// "downloaded"
QString stateText(const ListedModel& model);
/// "google-t5/t5-base (892 MB, Apache-2.0)"
QString offerText(const ListedModel& model);
/// "English → German, French", with `names` or else with codes.
QString languagesText(const ListedModel& model, bool names);

/// Why better models were passed over, as the start of a sentence; empty if none was.
QString passedOverText(const QStringList& refused, const QStringList& failed);
/// A whole sentence on an engine whose leg has been examined.
QString examinationText(const Engine& leg);

} // namespace beamscope
