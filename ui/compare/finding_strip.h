#pragma once

#include "ui/compare/risk_table.h"

#include <QWidget>

class QGridLayout;

namespace beamscope {

/// The findings of one checked line with their reasons, each to be marked right or wrong.
class FindingStrip : public QWidget {
    Q_OBJECT
public:
    explicit FindingStrip(RiskTable& table);

    /// −1 shows none.
    void showRow(int row);
    /// Gives the mark to the first finding that has none. Returns whether any other is left.
    bool markNext(FindingMarks::Mark mark);

signals:
    void failed(const QString& message);

private:
    void addFinding(QGridLayout& grid, int system, const Finding& finding);
    void mark(int system, const Finding& finding, FindingMarks::Mark mark);

    RiskTable& table_;
    QPersistentModelIndex line_; ///< rows move while a check is running
    QWidget* content_ = nullptr;
};

} // namespace beamscope
