#pragma once

#include "core/translation/document.h"

namespace beamscope {

/// The change that makes replacements in a document's source, of which there is at least one. Segments are found
/// again only around them.
///
/// A person's work follows its segment: to the same words if they are still there, else to where most of its words
/// went. It is never merged with other work, and keeps its cut unless a replacement touches it. Work that was set
/// aside returns to a new segment of the words that it was written for.
SourceChange resplit(const Document& document, const Replacements& replacements, LineBreaks breaks);

/// The change that splits the whole source again, for other line breaks or another language.
SourceChange resplitAll(const Document& document, LineBreaks breaks);

} // namespace beamscope
