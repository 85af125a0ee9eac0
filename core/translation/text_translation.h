#pragma once

#include "core/text/layout.h"
#include "core/text/layout_writer.h"
#include "core/translation/translator.h"

namespace beamscope {

/// Translates each different segment once, and hands them all over in order. Throws Cancelled.
void translateLayout(const Translator& translator, const Layout& layout,
                     const std::function<void(int index, const Translation& translation)>& deliver,
                     const Progress& progress = {});

/// The same for plain text. `written` is what the output gets: the gap before the segment, and its translation wrapped
/// as its source was.
void translateText(
    const Translator& translator, const Layout& layout,
    const std::function<void(int index, const Translation& translation, const QString& written)>& deliver,
    const Progress& progress = {});

/// A whole text, with its layout kept. Throws Cancelled.
QString translateText(const Translator& translator, const QString& text, LineBreaks breaks = LineBreaks::Auto,
                      const Progress& progress = {});

} // namespace beamscope
