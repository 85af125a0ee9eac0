#pragma once

#include "core/formats/pass.h"
#include "core/formats/splice.h"

namespace beamscope {

/// Translates the title and the description in the YAML or TOML at the head of a Markdown file. Returns where that
/// front matter ends, which is 0 if there is none.
int filterFrontMatter(Splice& file, Pass& pass);

} // namespace beamscope
