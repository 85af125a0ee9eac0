#include "ui/terms/column_dialog.h"

#include "core/formats/table.h"
#include "ui/common/card.h"

#include <QCheckBox>
#include <QDialog>
#include <QPushButton>

namespace beamscope {

std::optional<QStringList> chooseColumns(QWidget* parent, const SourceFile& file) {
    const std::vector<TableColumn> columns = tableColumns(file);
    if (columns.size() < 2)
        return QStringList();

    QDialog dialog(parent);
    dialog.setObjectName("columns");
    dialog.setWindowTitle(QDialog::tr("Columns to translate"));
    dialog.resize(560, 340);
    QPushButton* translate = primaryButton(QDialog::tr("&Translate"));
    auto* cancel = new QPushButton(QDialog::tr("Cancel"));
    translate->setDefault(true);
    QObject::connect(translate, &QPushButton::clicked, &dialog, &QDialog::accept);
    QObject::connect(cancel, &QPushButton::clicked, &dialog, &QDialog::reject);

    std::vector<QCheckBox*> boxes;
    const auto enable = [&] { translate->setEnabled(std::ranges::any_of(boxes, &QCheckBox::isChecked)); };
    auto* list = new QWidget;
    auto* grid = new QGridLayout(list);
    grid->setHorizontalSpacing(20);
    for (const auto& [heading, sample, prose] : columns) {
        const auto row = static_cast<int>(boxes.size());
        auto* box = boxes.emplace_back(new QCheckBox(heading.isEmpty() ? QDialog::tr("Column %1").arg(row + 1)
                                                                       : plainAction(heading.simplified().left(40))));
        box->setChecked(prose);
        QObject::connect(box, &QCheckBox::toggled, translate, enable);
        grid->addWidget(box, row, 0);
        grid->addWidget(new Label(sample.simplified().left(80), Label::Muted), row, 1);
    }
    grid->setColumnStretch(1, 1);
    grid->setRowStretch(grid->rowCount(), 1);
    enable();

    auto* buttons = new QHBoxLayout;
    buttons->addStretch();
    buttons->addWidget(cancel);
    buttons->addWidget(translate);
    auto* layout = new QVBoxLayout(&dialog);
    layout->setContentsMargins(14, 14, 14, 14);
    layout->addWidget(new Card(dialog.windowTitle(), scrolling(list)));
    layout->addLayout(buttons);
    if (dialog.exec() != QDialog::Accepted)
        return {};
    QStringList chosen;
    for (std::size_t i = 0; i < boxes.size(); ++i)
        if (boxes[i]->isChecked())
            chosen << QString::number(i + 1);
    return chosen;
}

} // namespace beamscope
