#pragma once

#include "core/text/span.h"

#include <vector>

namespace beamscope {

/// The words and punctuation marks of a text, without the space between them. Chinese is split by dictionary.
std::vector<Span> findWords(const QString& text);

bool hasLetterOrDigit(QStringView text);

/// Whether a word is no name, code or part of an address. Those are meant to be copied, and are of no language.
bool isOrdinary(const QString& text, Span word);

} // namespace beamscope
