#pragma once

#include "core/text/language.h"
#include "core/text/span.h"

#include <vector>

namespace beamscope {

/// Text that a translation must carry over character for character.
struct KeptSpan {
    Span span;
    /// It stands outside the grammar, as a tag, an emoji or a footnote mark does. Otherwise it acts as a noun.
    bool ornament = false;
    bool operator==(const KeptSpan&) const = default;
};

/// Addresses, codes, placeholders, markup, emoji and footnote marks, in order.
std::vector<KeptSpan> findKeptSpans(const QString& text);

/// Plain numbers, each with its separators.
std::vector<Span> findNumbers(const QString& text);

/// A number with the minus, currency and per cent signs that touch it.
Span withSigns(const QString& text, Span number);

/// Whether a translation has this number. Languages differ in their separators, so 1,250.5 is found in "1 250,5".
bool containsNumber(const QString& translation, const QString& number);

} // namespace beamscope
