#pragma once

#include "ui/export.h"
#include "ui/inspect/inspector.h"

namespace beamscope {

using Inspections = std::vector<std::shared_ptr<const Inspection>>;

/// One result for each α of the winner map's axis but 1, and for the options' own, in rising order. A scoring with no α
/// has only its own.
Inspections overAlpha(const SearchOptions& options,
                      const std::function<std::shared_ptr<const Inspection>(const SearchOptions&)>& run);

/// One HTML file that replays searches of one sentence, and opens on that with these options. Throws Error.
QByteArray searchPage(const Inspections& searches, const SearchOptions& options);

/// The page of what an inspector shows. Its searches run on the worker, behind a dialog that can cancel them.
Export pageExport(Inspector& inspector, QWidget* parent);

} // namespace beamscope
