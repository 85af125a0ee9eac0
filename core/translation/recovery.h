#pragma once

#include "core/translation/case_file.h"

#include <QLockFile>

#include <optional>

namespace beamscope {

/// One window's copy of its unsaved work. Windows that are open together never take each other's.
class Recovery {
public:
    /// Takes over the newest copy whose window is gone, if there is one. Throws Error for a damaged one, which is
    /// set aside.
    std::optional<Case> adopt();
    /// Throws Error.
    void keep(const Case& work);
    void discard();

private:
    bool claim(const QString& path);

    QString path_;
    std::unique_ptr<QLockFile> lock_;
};

} // namespace beamscope
