#pragma once

#include "ui/translate/case_keeper.h"
#include "ui/translate/editor.h"

class QAction;
class QMenu;

namespace beamscope {

class Banner;

/// The File menu's New, Open and Save, with their dialogs and their notes.
class FileActions : public QObject {
    Q_OBJECT
public:
    FileActions(CaseKeeper& keeper, const Editor& editor, QWidget* page);

    const QList<QAction*>& actions() const { return actions_; }
    Banner* banner() const { return banner_; }
    /// Asks first if unsaved work would be lost.
    void open(const QString& path);
    void openPasted(const QString& text);
    /// Unsaved work is kept for the next start, so there is a question only if that fails.
    bool mayClose();

signals:
    /// The user has picked a file of any kind, which may be another page's.
    void fileChosen(const QString& path);

private:
    void whenSafe(const std::function<void()>& replace);
    void chooseFile();
    void chooseEncoding(const QString& path);
    bool save(bool askForName);
    void saveTranslation();
    void offerColumns();
    void askToOverwrite(const QString& path);
    void fillRecent(QMenu* menu);
    void fillUnsaved();
    void offerUnsaved();
    void showTitle();

    CaseKeeper& keeper_;
    const Editor& editor_;
    Banner* banner_;
    QWidget* page_;
    QMenu* unsaved_;
    std::size_t unsavedOffered_ = 0;
    QList<QAction*> actions_;
    std::function<void()> afterSaving_;
};

} // namespace beamscope
