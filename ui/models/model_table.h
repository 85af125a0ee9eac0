#pragma once

#include "core/storage/catalogue.h"

#include <QAbstractTableModel>

namespace beamscope {

/// One direction in which a model translates.
struct ModelChoice {
    ListedModel model;
    QString to; ///< empty if the model's languages are not known

    /// "English → German"
    QString languages() const;
};

/// Every direction of every model, those at hand first.
std::vector<ModelChoice> listModelChoices();

class ModelTable : public QAbstractTableModel {
public:
    enum Column { Languages, Name, Size, Licence, State, ColumnCount };

    using QAbstractTableModel::QAbstractTableModel;

    void setChoices(std::vector<ModelChoice> choices);
    const std::vector<ModelChoice>& choices() const { return choices_; }

    int rowCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : choices_.size(); }
    int columnCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : ColumnCount; }
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    std::vector<ModelChoice> choices_;
};

} // namespace beamscope
