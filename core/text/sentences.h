#pragma once

#include "core/text/segment.h"

namespace beamscope {

/// Whether a character is one of the marks that end a sentence, in any script.
bool isStop(QChar character);

/// Whether a text ends in such a mark, or in quotes and brackets after one.
bool endsWithStop(QStringView text);

/// The sentences of a paragraph, without the space between them. Closing quotes, brackets, tags and footnote marks
/// stay with the sentence that they follow, and no sentence ends within a code.
std::vector<Span> findSentences(const QString& paragraph, const std::vector<InlineCode>& codes,
                                const QString& language);

/// The same with the codes of plain text.
std::vector<Span> findSentences(const QString& paragraph, const QString& language = "en");

} // namespace beamscope
