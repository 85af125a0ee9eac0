#pragma once

#include "core/translation/document.h"

namespace beamscope {

/// The work after which a document's target reads as if it had these replacements. Where segments meet, typed text
/// goes to the one with the id `preferred`, which should be the one that was edited last. In a document
/// with an original the gaps stay as they are, and what is typed in one goes to a segment beside it.
WorkChange typedInto(const Document& document, const Replacements& replacements, quint64 preferred = Document::kEnd);

/// Whether typedInto() makes the replacements exactly where they are.
bool fitsInPlace(const Document& document, const Replacements& replacements);

/// Confirms the parts as they read now, for the source as it reads now. Those without a translation are left out.
WorkChange confirming(std::span<const Item> parts);

/// Gives the parts back to the machine.
WorkChange reverting(std::span<const Item> parts);

/// A finding stays dismissed while it is of the same kind and about the same words.
WorkChange dismissing(const Item& item, const Review& review, const Finding& finding);
bool isDismissed(const Item& item, const Review& review, const Finding& finding);

} // namespace beamscope
