#pragma once

#include "core/text/checked_json.h"
#include "core/translation/translation.h"

namespace beamscope {

/// A translation as a case file stores it. See docs/file-format.md.
QJsonObject storedJson(const Translation& translation);

/// Throws Error, naming the field at fault.
Translation storedTranslation(const CheckedJson& json);

/// The same from a segment's `passages` in version 1 of the file, all of which were searched with `options`.
Translation translationOfVersion1(const CheckedJson& passages, const SearchOptions& options);

} // namespace beamscope
