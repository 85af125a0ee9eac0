#include "ui/models/model_table.h"

#include "ui/common/text.h"
#include "ui/session.h"
#include "ui/theme.h"

namespace beamscope {

QString ModelChoice::languages() const {
    return to.isEmpty() ? QObject::tr("Not known yet") : languageName(model.from) + " → " + languageName(to);
}

std::vector<ModelChoice> listModelChoices() {
    std::vector<ModelChoice> choices;
    for (const ListedModel& model : listModels())
        for (const QString& to : model.to.isEmpty() ? QStringList{QString()} : model.to)
            choices.push_back({model, to});
    std::ranges::stable_sort(choices, {}, [](const ModelChoice& choice) { return !choice.model.atHand(); });
    return choices;
}

void ModelTable::setChoices(std::vector<ModelChoice> choices) {
    beginResetModel();
    choices_ = std::move(choices);
    endResetModel();
}

QVariant ModelTable::data(const QModelIndex& index, int role) const {
    if (!index.isValid())
        return {};
    const ModelChoice& choice = choices_[index.row()];
    const ListedModel& model = choice.model;
    switch (role) {
    case Qt::DisplayRole:
        return QStringList{choice.languages(), model.name, model.sizeText(), model.licence, model.stateText()}.at(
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
