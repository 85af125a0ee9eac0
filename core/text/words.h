#pragma once

#include "core/text/span.h"

#include <vector>

namespace beamscope {

/// The words and punctuation marks of a text, without the space between them. Chinese is split by dictionary.
std::vector<Span> findWords(const QString& text);

bool hasLetterOrDigit(QStringView text);

} // namespace beamscope
