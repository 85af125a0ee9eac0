#pragma once

#include "core/analysis/checks.h"

#include <QAbstractTableModel>

namespace beamscope {

/// What is kept of one checked line. A whole Review would take too much memory for a long file.
struct CheckedLine {
    int number = 0; ///< from 1
    double risk = 0;
    QString source;
    QString target;
    std::vector<Finding> findings;

    /// One line for each finding, such as "Left out: Station", with or without its reason.
    QString findingsText(bool withReasons) const;
};

/// Checked lines, riskiest first.
class RiskTable : public QAbstractTableModel {
public:
    enum Column { Line, Risk, Source, Target, Findings, ColumnCount };

    using QAbstractTableModel::QAbstractTableModel;

    void clear();
    void add(CheckedLine line);
    const CheckedLine& at(int row) const { return lines_[order_[row]]; }
    int flagged() const { return flagged_; }
    QByteArray csv() const;

    int rowCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : order_.size(); }
    int columnCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : ColumnCount; }
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    std::vector<CheckedLine> lines_;
    std::vector<int> order_;
    int flagged_ = 0;
};

} // namespace beamscope
