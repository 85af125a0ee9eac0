#pragma once

#include "core/model/inspection.h"
#include "core/translation/document_file.h"

namespace beamscope {

inline constexpr int kCaseVersion = 2;
inline constexpr qint64 kMaxCaseBytes = qint64{256} << 20;
inline constexpr int kMaxCaseInspections = 1000;
inline const QString kCaseSuffix = QStringLiteral("beamscope");

/// A piece of work, as a .beamscope file keeps it. See docs/file-format.md.
struct Case {
    Document document;
    std::vector<std::shared_ptr<const Inspection>> inspections;
    /// Only in a copy of unsaved work: the case file that this is a later state of, and that file's hash then.
    QString origin;
    QString originHash;
};

/// Replaces the file all at once or not at all. Throws Error.
void writeCase(const QString& path, const Case& work);

/// Reads any version so far. Throws Error for a file that is damaged, of a later version or no case file.
Case readCase(const QString& path);

} // namespace beamscope
