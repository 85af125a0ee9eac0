#pragma once

#include "core/model/inspection.h"
#include "core/translation/document.h"
#include "core/translation/engine.h"

namespace beamscope {

inline constexpr int kCaseVersion = 1;
inline constexpr qint64 kMaxCaseBytes = qint64{256} << 20;
/// The longest text, in UTF-16 units, that a case holds and the window edits.
inline constexpr int kMaxCaseText = 2'000'000;
inline const QString kCaseSuffix = QStringLiteral("beamscope");

/// What translations were made with.
struct Provenance {
    QString model; ///< empty if there has been none
    QString revision;
    QString from;
    QString to;
    SearchOptions options;
    AttentionChoice attention;

    static Provenance of(const Engine& engine, const SearchOptions& options, const AttentionChoice& attention);
    bool sameModel(const Provenance& other) const { return revision == other.revision && to == other.to; }
    bool operator==(const Provenance&) const = default;
};

/// A piece of work, as a .beamscope file keeps it. See docs/file-format.md.
struct Case {
    QString text;
    LineBreaks breaks = LineBreaks::Auto;
    Provenance madeWith;
    std::map<int, Document::Shared> translations; ///< by where the segment starts in the text
    std::vector<std::shared_ptr<const Inspection>> inspections;
    QString origin; ///< only in a recovery file: the case file that this is a later state of
};

/// Replaces the file all at once or not at all. Throws Error.
void writeCase(const QString& path, const Case& work);

/// Throws Error for a file that is damaged, of a later version or no case file.
Case readCase(const QString& path);

} // namespace beamscope
