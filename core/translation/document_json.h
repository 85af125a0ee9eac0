#pragma once

#include "core/text/checked_json.h"
#include "core/translation/document.h"

namespace beamscope {

/// The fields of a case file that hold its document. See docs/file-format.md.
QJsonObject toJson(const Document& document);

/// These throw Error, naming the field at fault.
Document documentFromJson(const CheckedJson& json);
Document documentOfVersion1(const CheckedJson& json);

/// From the fields `model`, `search` and `attention`.
Provenance provenanceFromJson(const CheckedJson& json);
/// Text for a pane, in which lines end in "\n" only.
QString paneTextFromJson(const CheckedJson& json);

} // namespace beamscope
