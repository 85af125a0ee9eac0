#pragma once

#include "ui/compare/risk_table.h"

#include <QTableView>
#include <QTimer>

namespace beamscope {

/// Shows checked lines wrapped, with their findings underlined.
class RiskView : public QTableView {
public:
    explicit RiskView(RiskTable& table);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void arrangeColumns();
    /// Only the rows in sight are measured, so a long file costs no more than a short one.
    void fitVisibleRows();

    QTimer fit_;
};

} // namespace beamscope
