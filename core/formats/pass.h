#pragma once

#include "core/formats/format.h"
#include "core/formats/paragraph.h"

#include <optional>

namespace beamscope {

/// One walk of a filter through a file. Reading and writing are the same walk, so they cannot disagree: the pass that
/// reads notes each paragraph and changes none, and the pass that writes answers with the translations.
class Pass {
public:
    virtual ~Pass() = default;

    /// The paragraph's translation, or nothing if the file is to stay as it is there.
    virtual std::optional<Inlines> translate(Inlines inlines) = 0;

    /// A bilingual file tells its languages and the translations that it has.
    virtual void noteLanguages(const QString& /*from*/, const QString& /*to*/) {}
    virtual void noteTranslated(const TranslatedPair& /*pair*/) {}

    /// The same for a string with no markup.
    std::optional<QString> translateString(const QString& text);
};

FileProse readWithFilter(const SourceFile& file);
QByteArray writeWithFilter(const SourceFile& file, const std::vector<Segment>& segments,
                           const QStringList& translations);

} // namespace beamscope
