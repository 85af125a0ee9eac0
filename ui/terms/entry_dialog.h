#pragma once

#include "ui/terms/entry_table.h"

#include <QDialog>
#include <QSortFilterProxyModel>

class QBoxLayout;
class QTableView;

namespace beamscope {

class Banner;

/// What the glossary's dialog and the memory's share: a table to search, and buttons to delete, import and export.
class EntryDialog : public QDialog {
    Q_OBJECT
protected:
    struct Wording {
        QString title;
        QString note;
        QStringList headings;
        QString blank;      ///< as for EntryTable
        QString importable; ///< filters of file dialogs
        QString exportable;
        QString exportName;
    };
    EntryDialog(const Wording& wording, bool editable, QWidget* parent);

    virtual void deleteRows(const std::vector<int>& rows) = 0;
    virtual void importFile(const QString& path) = 0;
    virtual void exportFile(const QString& path) = 0;

    /// Adds a row of controls under the table.
    void addControls(QBoxLayout* row);

    EntryTable& table() { return table_; }
    Banner* banner() const { return banner_; }

private:
    void makeView();
    QBoxLayout* makeButtons(const Wording& wording);
    void askAndDelete();

    EntryTable table_;
    QSortFilterProxyModel found_;
    Banner* banner_;
    QTableView* view_;
};

} // namespace beamscope
