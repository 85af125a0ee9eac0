#include "ui/models/model_table.h"

#include "core/wording/models.h"
#include "ui/common/text.h"
#include "ui/theme.h"

namespace beamscope {

void ModelTable::setModels(std::vector<ListedModel> models) {
    beginResetModel();
    models_ = std::move(models);
    endResetModel();
}

QVariant ModelTable::data(const QModelIndex& index, int role) const {
    if (!index.isValid())
        return {};
    const ListedModel& model = models_[index.row()];
    switch (role) {
    case Qt::DisplayRole:
        return QStringList{languagesText(model, true), model.name, sizeText(model), model.licence, stateText(model)}.at(
            index.column());
    case Qt::ToolTipRole:
        return plainTip(model.note, model.name);
    case Qt::TextAlignmentRole:
        return (Qt::AlignVCenter | (index.column() == Size ? Qt::AlignRight : Qt::AlignLeft)).toInt();
    case Qt::ForegroundRole:
        if (index.column() == State && model.atHand())
            return colors().good;
        return index.column() > Name ? colors().muted : colors().text;
    default:
        return {};
    }
}

QVariant ModelTable::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation == Qt::Horizontal && role == Qt::DisplayRole)
        return QStringList{tr("Languages"), tr("Model"), tr("Size"), tr("Licence"), tr("State")}.value(section);
    if (role == Qt::TextAlignmentRole)
        return (Qt::AlignVCenter | (section == Size ? Qt::AlignRight : Qt::AlignLeft)).toInt();
    return {};
}

} // namespace beamscope
