#pragma once

#include <QAbstractTableModel>
#include <QStringList>

#include <vector>

namespace beamscope {

/// Rows of plain text.
class EntryTable : public QAbstractTableModel {
    Q_OBJECT
public:
    /// `blank` stands, muted, for an empty cell.
    EntryTable(QStringList headings, QString blank, bool editable)
        : headings_(std::move(headings)), blank_(std::move(blank)), editable_(editable) {}

    void setRows(std::vector<QStringList> rows);
    const std::vector<QStringList>& rows() const { return rows_; }

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    /// Refuses to empty the first column.
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

private:
    QStringList headings_;
    QString blank_;
    bool editable_;
    std::vector<QStringList> rows_;
};

} // namespace beamscope
