#pragma once

#include "core/analysis/tally.h"
#include "ui/compare/finding_marks.h"

#include <QAbstractTableModel>

namespace beamscope {

/// What is kept of one checked line. Whole Reviews would take too much memory for a long file.
struct CheckedLine {
    struct Target {
        QString text;
        double risk = 0;
        std::vector<Finding> findings;
    };
    int number = 0; ///< from 1
    QString source;
    std::vector<Target> targets; ///< one for each system

    static CheckedLine of(int number, const std::vector<Review>& reviews);
    double risk() const;
    QString textOf(int system, const Finding& finding) const;
};

/// Checked lines, riskiest first. With a filter, only the lines that have such a finding.
class RiskTable : public QAbstractTableModel {
public:
    /// Each system has a Target and a Findings column.
    enum Column { Line, Risk, Source, Target, Findings };
    static int systemAt(int column) { return std::max(0, column - Target) / 2; }
    static Column roleOf(int column) { return static_cast<Column>(column - 2 * systemAt(column)); }

    using QAbstractTableModel::QAbstractTableModel;

    /// Throws Error if the saved marks cannot be read.
    void start(const QStringList& systems);
    void add(CheckedLine line);
    void setFilter(const FindingFilter& filter);

    const QStringList& systems() const { return systems_; }
    const std::vector<Tally>& tallies() const { return tallies_; }
    int checkedLines() const { return static_cast<int>(lines_.size()); }
    /// With only the findings that pass the filter.
    const CheckedLine& at(int row) const { return shown_[order_[row]]; }

    FindingMarks::Mark markOf(int row, int system, const Finding& finding) const;
    /// Throws Error.
    void setMark(int row, int system, const Finding& finding, FindingMarks::Mark mark);

    /// A row for each line and system, and one for each finding with its mark.
    QByteArray linesCsv() const;
    QByteArray findingsCsv() const;

    int rowCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : order_.size(); }
    int columnCount(const QModelIndex& parent = {}) const override {
        return parent.isValid() ? 0 : Target + 2 * static_cast<int>(systems_.size());
    }
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    /// Counts a line, and returns whether it has become the last of `shown_`.
    bool admit(CheckedLine line);
    /// One line for each finding, such as "Left out: Station", with or without its reason.
    QString findingsText(int row, int system, bool withReasons) const;

    QStringList systems_{QString()};
    std::vector<CheckedLine> lines_;
    FindingFilter filter_;
    std::vector<CheckedLine> shown_;
    std::vector<int> order_;
    std::vector<Tally> tallies_{Tally()};
    FindingMarks marks_;
};

} // namespace beamscope
