#pragma once

#include "core/formats/paragraph.h"

#include <QSet>

namespace beamscope {

/// Spells a translated paragraph so that Markdown reads it as the same inlines. `bare` holds the characters that the
/// source had unescaped and never escaped, which may mean something to a dialect, and so stay as they are.
QString writeMarkdown(Inlines inlines, const QSet<QChar>& bare);

} // namespace beamscope
