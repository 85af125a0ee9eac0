#include "ui/translate/column_dialog.h"

#include "core/formats/table.h"

#include <QBoxLayout>
#include <QDialog>
#include <QDialogButtonBox>
#include <QListWidget>

namespace beamscope {

bool isTable(const SourceFile& file) {
    return file.options.format == "csv" || file.options.format == "tsv";
}

QStringList askForColumns(const SourceFile& table, QWidget* parent) {
    QDialog dialog(parent);
    dialog.setWindowTitle(QObject::tr("Columns to translate"));
    auto* list = new QListWidget;
    for (const TableColumn& column : tableColumns(table)) {
        const QString number = QString::number(list->count() + 1);
        const QString name = column.heading.isEmpty() ? QObject::tr("Column %1").arg(number) : column.heading;
        const bool chosen = table.options.columns.isEmpty() ? column.prose : table.options.columns.contains(number);
        auto* row = new QListWidgetItem(QString("%1: %2").arg(name, column.sample).left(120).simplified(), list);
        row->setCheckState(chosen ? Qt::Checked : Qt::Unchecked);
    }
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    auto* layout = new QVBoxLayout(&dialog);
    layout->addWidget(list);
    layout->addWidget(buttons);
    dialog.resize(480, 300);

    QStringList numbers;
    if (dialog.exec() == QDialog::Accepted)
        for (int row = 0; row < list->count(); ++row)
            if (list->item(row)->checkState() == Qt::Checked)
                numbers << QString::number(row + 1);
    return numbers;
}

} // namespace beamscope
