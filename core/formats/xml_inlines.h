#pragma once

#include "core/formats/paragraph.h"
#include "core/formats/xml.h"

namespace beamscope {

/// The content of a source or target of XLIFF 1.2 or 2.
Inlines xmlInlines(const Splice& file, const XmlNode& parent, bool preserveSpace);

} // namespace beamscope
