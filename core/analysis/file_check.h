#pragma once

#include "core/analysis/checks.h"

namespace beamscope {

inline constexpr int kMaxCheckedCharacters = 10'000;

/// A source file and any number of translations of it, line for line.
struct ParallelFiles {
    QStringList source;
    std::vector<QStringList> targets;

    /// Blank lines at a file's end do not count. Throws Error if the numbers of lines differ, or a line is over
    /// kMaxCheckedCharacters.
    static ParallelFiles read(const QString& sourcePath, const QStringList& targetPaths, const QString& encoding = {});

    /// The given languages, and for an empty one what most lines are in. It stays empty if they do not tell.
    LanguagePair languages(LanguagePair given = {}) const;
};

/// Reviews every line, and hands over each line's reviews in order, one for each target file. A translation that
/// belongs to a neighbouring line gets that as its only finding. Throws Error or Cancelled.
void checkFiles(const Checker& checker, const ParallelFiles& files,
                const std::function<void(int line, std::vector<Review> reviews)>& deliver,
                const Progress& progress = {});

} // namespace beamscope
