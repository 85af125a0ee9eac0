#pragma once

#include "core/formats/pass.h"

namespace beamscope {

/// Tells the pass a bilingual file's languages, and returns whether the file must be told its target language, since it
/// names none or another. Throws UsageError if that would leave translations into two languages in one file.
bool needsTargetLanguage(const SourceFile& file, Pass& pass, const QString& from, const QString& to,
                         bool hasTranslations);

} // namespace beamscope
