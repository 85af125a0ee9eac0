#pragma once

#include "core/analysis/review.h"

#include <QJsonObject>

namespace beamscope {

/// What the user has said of findings. Marks are kept on this computer under a hash of the texts and the finding, so
/// they come back when the same lines are checked again, and no text is stored.
class FindingMarks {
public:
    enum class Mark { None, Right, Wrong };

    Mark of(const QString& source, const QString& target, const Finding& finding) const;
    /// Throws Error if it cannot be saved.
    void set(const QString& source, const QString& target, const Finding& finding, Mark mark);
    /// Throws Error.
    void load();

private:
    QJsonObject marks_; ///< whether each finding is right
};

} // namespace beamscope
