#include "ui/terms/entry_dialog.h"

#include "ui/common/banner.h"
#include "ui/common/card.h"

#include <QAction>
#include <QFileDialog>
#include <QHeaderView>
#include <QLineEdit>
#include <QMessageBox>
#include <QPushButton>
#include <QTableView>

namespace beamscope {

EntryDialog::EntryDialog(const Wording& wording, bool editable, QWidget* parent)
    : QDialog(parent), table_(wording.headings, wording.blank, editable), banner_(new Banner), view_(new QTableView) {
    setWindowTitle(wording.title);
    setAttribute(Qt::WA_DeleteOnClose);
    resize(820, 540);
    makeView();
    view_->setAccessibleName(wording.title);

    auto* search = new QLineEdit;
    search->setObjectName("search");
    search->setPlaceholderText(tr("Search"));
    search->setAccessibleName(tr("Search"));
    search->setClearButtonEnabled(true);
    connect(search, &QLineEdit::textChanged, &found_, &QSortFilterProxyModel::setFilterFixedString);
    auto* card = new Card(wording.title, view_);
    auto* count = new Label({}, Label::Muted);
    card->header()->addWidget(count);
    card->header()->addWidget(search);
    connect(&table_, &EntryTable::modelReset, count, [this, count] {
        count->setText(table_.rowCount() == 1 ? tr("1 entry") : tr("%L1 entries").arg(table_.rowCount()));
    });
    auto* note = new Label(wording.note, Label::Muted);
    note->setWordWrap(true);

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(14, 14, 14, 14);
    column->setSpacing(10);
    column->addWidget(banner_);
    column->addWidget(note);
    column->addWidget(card, 1);
    column->addLayout(makeButtons(wording));
}

void EntryDialog::addControls(QBoxLayout* row) {
    static_cast<QBoxLayout*>(layout())->insertLayout(layout()->count() - 1, row);
}

void EntryDialog::makeView() {
    found_.setSourceModel(&table_);
    found_.setFilterKeyColumn(-1);
    found_.setFilterCaseSensitivity(Qt::CaseInsensitive);
    view_->setModel(&found_);
    view_->setSelectionBehavior(QAbstractItemView::SelectRows);
    view_->setEditTriggers(QAbstractItemView::DoubleClicked | QAbstractItemView::EditKeyPressed);
    view_->setTabKeyNavigation(false);
    view_->setShowGrid(false);
    view_->setWordWrap(false);
    view_->setStyleSheet("QTableView::item { border: none; padding: 0 5px; }");
    view_->verticalHeader()->hide();
    QHeaderView* header = view_->horizontalHeader();
    header->setDefaultAlignment(Qt::AlignLeft);
    header->setHighlightSections(false);
    for (const int section : {0, 1})
        header->setSectionResizeMode(section, QHeaderView::Stretch);
    auto* remove = view_->addAction(tr("Delete"), QKeySequence::Delete, this, &EntryDialog::askAndDelete);
    remove->setShortcutContext(Qt::WidgetShortcut);
}

QBoxLayout* EntryDialog::makeButtons(const Wording& wording) {
    auto* row = new QHBoxLayout;
    const auto add = [this, row](const QString& text, const char* name, const std::function<void()>& act) {
        auto* button = new QPushButton(text);
        button->setObjectName(name);
        button->setAutoDefault(false);
        connect(button, &QPushButton::clicked, this, act);
        row->addWidget(button);
        return button;
    };
    add(tr("&Import…"), "import", [this, wording] {
        if (const QString path = QFileDialog::getOpenFileName(this, tr("Import"), {}, wording.importable);
            !path.isEmpty())
            importFile(path);
    });
    add(tr("&Export…"), "export", [this, wording] {
        const QString path = QFileDialog::getSaveFileName(this, tr("Export"), wording.exportName, wording.exportable);
        if (!path.isEmpty())
            exportFile(path);
    });
    QPushButton* remove = add(tr("&Delete"), "delete", [this] { askAndDelete(); });
    const auto enable = [this, remove] { remove->setEnabled(view_->selectionModel()->hasSelection()); };
    connect(view_->selectionModel(), &QItemSelectionModel::selectionChanged, remove, enable);
    connect(&found_, &QSortFilterProxyModel::modelReset, remove, enable);
    enable();
    row->addStretch();
    add(tr("Close"), "close", [this] { accept(); });
    return row;
}

void EntryDialog::askAndDelete() {
    std::vector<int> rows;
    for (const QItemSelectionRange& range : view_->selectionModel()->selection())
        for (int row = range.top(); row <= range.bottom(); ++row)
            rows.push_back(found_.mapToSource(found_.index(row, 0)).row());
    const QString question =
        rows.size() == 1 ? tr("Delete this entry for good?") : tr("Delete %L1 entries for good?").arg(rows.size());
    if (!rows.empty() && QMessageBox::question(this, windowTitle(), question) == QMessageBox::Yes)
        deleteRows(rows);
}

} // namespace beamscope
