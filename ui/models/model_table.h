#pragma once

#include "core/storage/catalogue.h"

#include <QAbstractTableModel>

namespace beamscope {

class ModelTable : public QAbstractTableModel {
public:
    enum Column { Languages, Name, Size, Licence, State, ColumnCount };

    using QAbstractTableModel::QAbstractTableModel;

    void setModels(std::vector<ListedModel> models);
    const std::vector<ListedModel>& models() const { return models_; }

    int rowCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : models_.size(); }
    int columnCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : ColumnCount; }
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    std::vector<ListedModel> models_;
};

} // namespace beamscope
