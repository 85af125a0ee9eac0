#pragma once

#include "core/translation/case_file.h"

#include <QDateTime>
#include <QLockFile>

namespace beamscope {

/// Unsaved work whose window is gone.
struct UnsavedCopy {
    QString path;
    QDateTime changed;
    QString opening; ///< the first words of its text
    QString origin;  ///< as in Case
};

/// Newest first. The copies of windows that are open are left out.
std::vector<UnsavedCopy> listUnsavedCopies();

/// Throws Error for a damaged one, which is renamed so that it is neither lost nor listed again.
Case readUnsavedCopy(const QString& path);

/// One window's copy of its unsaved work.
class Recovery {
public:
    /// Discards this window's copy and makes a listed one its own, unless another window was quicker.
    void adopt(const QString& path);
    /// Throws Error.
    void keep(const Case& work);
    void discard();

private:
    QString path_;
    std::unique_ptr<QLockFile> lock_;
};

} // namespace beamscope
