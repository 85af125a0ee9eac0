#pragma once

#include "core/model/inspection.h"

#include <QMenu>

namespace beamscope {

/// The inspected searches that a case keeps, as a menu that replays them.
class KeptSearches : public QMenu {
    Q_OBJECT
public:
    using Shared = std::shared_ptr<const Inspection>;

    explicit KeptSearches(QWidget* parent);

    const std::vector<Shared>& all() const { return searches_; }
    /// Those of a case that is opened.
    void reset(std::vector<Shared> searches);
    /// Adds a search that has ended, and drops the oldest if there are too many.
    void keep(const Shared& search);
    /// Null if there is none.
    Shared searchOf(const QString& source) const;

signals:
    void replayRequested(const std::shared_ptr<const beamscope::Inspection>& search);

private:
    void fill();

    std::vector<Shared> searches_;
};

} // namespace beamscope
