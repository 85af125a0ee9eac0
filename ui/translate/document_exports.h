#pragma once

#include "core/translation/document.h"
#include "ui/export.h"

class QFont;

namespace beamscope {

/// The translation as text, its sentences as a table, and the sentences in `visible` of the source as a figure.
/// The document must outlive them.
std::vector<Export> documentExports(const Document& document, Span visible, const QFont& font);

} // namespace beamscope
