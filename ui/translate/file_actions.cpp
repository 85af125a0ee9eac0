#include "ui/translate/file_actions.h"

#include "ui/common/text.h"

#include <QFileDialog>
#include <QInputDialog>
#include <QMenu>
#include <QMessageBox>

namespace beamscope {

FileActions::FileActions(CaseKeeper& keeper, std::function<bool()> atStake, QWidget* page)
    : keeper_(keeper), atStake_(std::move(atStake)), page_(page) {
    const auto add = [this](const QString& text, const QKeySequence& key, const std::function<void()>& act) {
        actions_ << new QAction(text, this);
        actions_.back()->setShortcut(key);
        connect(actions_.back(), &QAction::triggered, this, act);
    };
    add(tr("&New"), QKeySequence::New, [this] { whenSafe([this] { emit newRequested(); }); });
    add(tr("&Open…"), QKeySequence::Open, [this] { chooseFile(); });
    auto* recent = new QMenu(tr("Open &recent"), page);
    connect(recent, &QMenu::aboutToShow, this, [this, recent] { fillRecent(recent); });
    actions_ << recent->menuAction();
    add(tr("&Save case"), QKeySequence::Save, [this] { save(false); });
    add(tr("Save case &as…"), Qt::CTRL | Qt::SHIFT | Qt::Key_S, [this] { save(true); });

    connect(&keeper, &CaseKeeper::failed, this, [this] { afterSaving_ = {}; });
    connect(&keeper, &CaseKeeper::saved, this, [this] {
        if (const std::function<void()> next = std::exchange(afterSaving_, {}))
            next();
    });
}

void FileActions::whenSafe(const std::function<void()>& replace) {
    const auto answer =
        keeper_.modified() && atStake_()
            ? QMessageBox::question(page_, tr("Unsaved work"), tr("Save this case before it is replaced?"),
                                    QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel)
            : QMessageBox::Discard;
    if (answer == QMessageBox::Discard)
        replace();
    else if (answer == QMessageBox::Save && save(false))
        afterSaving_ = replace;
}

void FileActions::open(const QString& path) {
    whenSafe([this, path] { keeper_.open(path); });
}

void FileActions::chooseFile() {
    const QString path =
        QFileDialog::getOpenFileName(page_, tr("Open"), QFileInfo(CaseKeeper::recentFiles().value(0)).path(),
                                     tr("Texts and cases (*.txt *.md *.%1);;All files (*)").arg(kCaseSuffix));
    if (!path.isEmpty())
        open(path);
}

void FileActions::chooseEncoding(const QString& path) {
    const QStringList common{"windows-1252", "GB18030",    "Big5",         "UTF-16LE",
                             "UTF-16BE",     "ISO-8859-2", "windows-1251", "Shift_JIS"};
    bool chosen = false;
    const QString encoding =
        QInputDialog::getItem(page_, tr("Open"), tr("The file's encoding:"), common, 0, true, &chosen);
    if (chosen)
        whenSafe([this, path, encoding] { keeper_.open(path, encoding); });
}

bool FileActions::save(bool askForName) {
    QString path = keeper_.path();
    if (askForName || path.isEmpty()) {
        QFileDialog dialog(page_, tr("Save the case"), QFileInfo(CaseKeeper::recentFiles().value(0)).path(),
                           tr("Beamscope cases (*.%1)").arg(kCaseSuffix));
        dialog.setAcceptMode(QFileDialog::AcceptSave);
        dialog.setDefaultSuffix(kCaseSuffix);
        dialog.selectFile(path);
        if (dialog.exec() != QDialog::Accepted)
            return false;
        path = dialog.selectedFiles().front();
    }
    // The suffix is how a case is known when it is opened, and it keeps a save from replacing the text's own file.
    if (QFileInfo(path).suffix().toLower() != kCaseSuffix) {
        path += '.' + kCaseSuffix;
        if (QFileInfo::exists(path) &&
            QMessageBox::question(page_, tr("Save the case"), tr("A case of that name exists. Replace it?")) !=
                QMessageBox::Yes)
            return false;
    }
    keeper_.save(path);
    return true;
}

void FileActions::fillRecent(QMenu* menu) {
    menu->clear();
    for (const QString& path : CaseKeeper::recentFiles())
        menu->addAction(plainAction(path), this, [this, path] { open(path); });
    if (menu->isEmpty())
        menu->addAction(tr("No files yet"))->setEnabled(false);
}

} // namespace beamscope
