#include "ui/terms/entry_table.h"

#include "ui/common/text.h"
#include "ui/theme.h"

namespace beamscope {

void EntryTable::setRows(std::vector<QStringList> rows) {
    beginResetModel();
    rows_ = std::move(rows);
    endResetModel();
}

int EntryTable::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(rows_.size());
}

int EntryTable::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(headings_.size());
}

QVariant EntryTable::data(const QModelIndex& index, int role) const {
    const QString& text = rows_[index.row()][index.column()];
    if (role == Qt::EditRole || role == Qt::DisplayRole)
        return text.isEmpty() && role == Qt::DisplayRole ? blank_ : text;
    if (role == Qt::ToolTipRole && !text.isEmpty())
        return plainTip(text);
    if (role == Qt::ForegroundRole && (text.isEmpty() || index.column() > 1))
        return colors().muted;
    return {};
}

QVariant EntryTable::headerData(int section, Qt::Orientation orientation, int role) const {
    return orientation == Qt::Horizontal && role == Qt::DisplayRole ? headings_.value(section) : QVariant();
}

Qt::ItemFlags EntryTable::flags(const QModelIndex& index) const {
    return QAbstractTableModel::flags(index).setFlag(Qt::ItemIsEditable, editable_ && index.isValid());
}

bool EntryTable::setData(const QModelIndex& index, const QVariant& value, int role) {
    const QString text = value.toString().simplified();
    if (role != Qt::EditRole || (text.isEmpty() && index.column() == 0))
        return false;
    rows_[index.row()][index.column()] = text;
    emit dataChanged(index, index);
    return true;
}

} // namespace beamscope
