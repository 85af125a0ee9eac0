#pragma once

#include "core/text/quantities/scanner.h"

namespace beamscope::quantities {

/// Digits with the separators between them: a Number, or a Code if they fit no way of writing one.
std::optional<Quantity> readDigits(const Scanner& text, int start);

/// The groups of digits within a span, as numbers: 3, 1 and 4 of "3.1.4".
std::vector<double> digitGroups(const Scanner& text, Span span);

/// A Number, an Ordinal or a Code in digits, words or both, with its scale but without sign or unit.
/// `money` says that a currency stands before it.
std::optional<Quantity> readNumeral(const Scanner& text, int start, bool money = false);

} // namespace beamscope::quantities
