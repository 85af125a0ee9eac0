#include "core/formats/bilingual.h"

#include "core/common/error.h"
#include "core/text/language_code.h"

namespace beamscope {

bool needsTargetLanguage(const SourceFile& file, Pass& pass, const QString& from, const QString& to,
                         bool hasTranslations) {
    pass.noteLanguages(from, to);
    if (file.options.to.isEmpty() || isSameLanguage(to, file.options.to))
        return false;
    if (hasTranslations && !to.isEmpty())
        throw UsageError(QString("%1 already holds translations into \"%2\", so it cannot be filled in \"%3\". "
                                 "Translate into that language, or start from a file without translations.")
                             .arg(file.name, to, file.options.to));
    return true;
}

} // namespace beamscope
