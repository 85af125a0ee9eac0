#pragma once

#include "ui/translate/case_keeper.h"

class QAction;
class QMenu;

namespace beamscope {

/// The File menu's New, Open and Save, with their dialogs.
class FileActions : public QObject {
    Q_OBJECT
public:
    /// `atStake` says whether there is any text to lose.
    FileActions(CaseKeeper& keeper, std::function<bool()> atStake, QWidget* page);

    const QList<QAction*>& actions() const { return actions_; }
    /// Asks first if unsaved work would be lost.
    void open(const QString& path);
    void chooseEncoding(const QString& path);

signals:
    void newRequested();

private:
    void whenSafe(const std::function<void()>& replace);
    void chooseFile();
    bool save(bool askForName);
    void fillRecent(QMenu* menu);

    CaseKeeper& keeper_;
    std::function<bool()> atStake_;
    QWidget* page_;
    QList<QAction*> actions_;
    std::function<void()> afterSaving_;
};

} // namespace beamscope
