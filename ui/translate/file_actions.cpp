#include "ui/translate/file_actions.h"

#include "ui/common/banner.h"
#include "ui/terms/column_dialog.h"

#include <QFileDialog>
#include <QInputDialog>
#include <QMenu>
#include <QMessageBox>
#include <QPushButton>

namespace beamscope {

FileActions::FileActions(CaseKeeper& keeper, const Editor& editor, QWidget* page)
    : keeper_(keeper), editor_(editor), banner_(new Banner), page_(page),
      unsaved_(new QMenu(tr("Open &unsaved work"), page)) {
    const auto add = [this](const QString& text, const QKeySequence& key, const std::function<void()>& act) {
        actions_ << new QAction(text, this);
        actions_.back()->setShortcut(key);
        connect(actions_.back(), &QAction::triggered, this, act);
    };
    add(tr("&New"), QKeySequence::New, [this] { whenSafe([this] { keeper_.startAnew(); }); });
    add(tr("&Open…"), QKeySequence::Open, [this] { chooseFile(); });
    auto* recent = new QMenu(tr("Open &recent"), page);
    connect(recent, &QMenu::aboutToShow, this, [this, recent] { fillRecent(recent); });
    actions_ << recent->menuAction() << unsaved_->menuAction();
    unsaved_->setObjectName("unsaved");
    connect(unsaved_, &QMenu::aboutToShow, &keeper, &CaseKeeper::listUnsaved);
    add(tr("&Save case"), QKeySequence::Save, [this] { save(false); });
    add(tr("Save case &as…"), Qt::CTRL | Qt::SHIFT | Qt::Key_S, [this] { save(true); });
    add(tr("Save &translation as…"), Qt::CTRL | Qt::Key_E, [this] { saveTranslation(); });

    connect(&keeper, &CaseKeeper::opened, banner_, &Banner::clear);
    connect(&keeper, &CaseKeeper::imported, this, &FileActions::offerColumns);
    connect(&keeper, &CaseKeeper::stateChanged, this, &FileActions::showTitle);
    connect(&keeper, &CaseKeeper::unsavedListed, this, &FileActions::fillUnsaved);
    connect(&keeper, &CaseKeeper::unsavedListed, this, &FileActions::offerUnsaved);
    // Queued, since a dialog must not open while the worker delivers.
    connect(&keeper, &CaseKeeper::interrupted, this, &FileActions::whenSafe, Qt::QueuedConnection);
    connect(&keeper, &CaseKeeper::changedOnDisk, this, &FileActions::askToOverwrite, Qt::QueuedConnection);
    connect(&keeper, &CaseKeeper::undecodable, this, [this](const QString& path) {
        banner_->showNote(tr("%1 is not text in the encoding that was tried.").arg(path), tr("Choose its encoding…"),
                          [this, path] { chooseEncoding(path); });
    });
    connect(&keeper, &CaseKeeper::failed, this, [this] { afterSaving_ = {}; });
    connect(&keeper, &CaseKeeper::saved, this, [this] {
        if (const std::function<void()> next = std::exchange(afterSaving_, {}))
            next();
    });
    fillUnsaved();
}

void FileActions::whenSafe(const std::function<void()>& replace) {
    const auto answer =
        keeper_.modified() && (editor_.behind() || !editor_.document().isEmpty())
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

void FileActions::openPasted(const QString& text) {
    if (text.trimmed().isEmpty())
        banner_->showError(tr("The clipboard holds no text."));
    else
        whenSafe([this, text] { keeper_.openPasted(text); });
}

void FileActions::chooseFile() {
    const QString path = QFileDialog::getOpenFileName(
        page_, tr("Open"), QFileInfo(CaseKeeper::recentFiles().value(0)).path(),
        tr("Documents and cases (%1 *.%2);;All files (*)").arg(formatPatterns().join(' '), kCaseSuffix));
    if (!path.isEmpty())
        emit fileChosen(path);
}

void FileActions::chooseEncoding(const QString& path) {
    const QStringList common{"windows-1252", "GB18030",    "Big5",         "UTF-16LE",
                             "UTF-16BE",     "ISO-8859-2", "windows-1251", "Shift_JIS"};
    bool chosen = false;
    const QString encoding =
        QInputDialog::getItem(page_, tr("Open"), tr("The file's encoding:"), common, 0, true, &chosen);
    if (chosen)
        whenSafe([this, path, encoding] { keeper_.openText(path, {.encoding = encoding}); });
}

bool FileActions::save(bool askForName) {
    QString path = keeper_.path();
    const bool asks = askForName || path.isEmpty();
    if (asks) {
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
    keeper_.save(path, asks); // the dialog has asked about a file of that name
    return true;
}

void FileActions::saveTranslation() {
    const QString beside = keeper_.textPath().isEmpty() ? keeper_.path() : keeper_.textPath();
    const QString name = translatedFileName(editor_.document(), beside);
    QFileDialog dialog(page_, tr("Save the translation"), QFileInfo(beside).path());
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(QFileInfo(name).suffix());
    dialog.selectFile(name);
    if (dialog.exec() == QDialog::Accepted)
        keeper_.saveTranslation(dialog.selectedFiles().front());
}

void FileActions::offerColumns() {
    const std::shared_ptr<const SourceFile> table = editor_.document().contents().original;
    if (!table || !QStringList{"csv", "tsv"}.contains(table->options.format))
        return;
    const QString note = table->options.columns.isEmpty() ? tr("The columns that hold prose are translated.")
                                                          : tr("The columns that you chose are translated.");
    banner_->showNote(note, tr("Choose columns…"), [this, table, path = keeper_.textPath()] {
        FormatOptions options = table->options;
        options.columns = chooseColumns(page_, *table).value_or(QStringList());
        if (!options.columns.isEmpty())
            whenSafe([this, path, options] { keeper_.openText(path, options); });
    });
}

void FileActions::askToOverwrite(const QString& path) {
    QMessageBox box(QMessageBox::Warning, tr("Save the case"),
                    tr("%1 has changed on the disk since you opened or saved it. Saving over it loses those changes.")
                        .arg(QFileInfo(path).fileName()),
                    QMessageBox::Cancel, page_);
    box.setTextFormat(Qt::PlainText);
    QPushButton* elsewhere = box.addButton(tr("Save &as…"), QMessageBox::AcceptRole);
    const QPushButton* over = box.addButton(tr("Save &over it"), QMessageBox::DestructiveRole);
    box.setDefaultButton(elsewhere);
    box.exec();
    if (box.clickedButton() == over)
        keeper_.save(path, true);
    else if (box.clickedButton() != elsewhere || !save(true))
        afterSaving_ = {};
}

bool FileActions::mayClose() {
    try {
        keeper_.flush();
        return true;
    } catch (const Error& error) {
        QMessageBox box(QMessageBox::Warning, tr("Unsaved work"),
                        tr("%1\nClose and lose the unsaved work?").arg(error.what()),
                        QMessageBox::Close | QMessageBox::Cancel, page_);
        box.setTextFormat(Qt::PlainText);
        return box.exec() == QMessageBox::Close;
    }
}

void FileActions::fillRecent(QMenu* menu) {
    menu->clear();
    for (const QString& path : CaseKeeper::recentFiles())
        menu->addAction(plainAction(path), this, [this, path] { open(path); });
    if (menu->isEmpty())
        menu->addAction(tr("No files yet"))->setEnabled(false);
}

void FileActions::fillUnsaved() {
    unsaved_->clear();
    for (const UnsavedCopy& copy : keeper_.unsavedCopies()) {
        const QString name = copy.origin.isEmpty() ? copy.opening : QFileInfo(copy.origin).fileName();
        unsaved_->addAction(plainAction(unsaved_->fontMetrics().elidedText(name, Qt::ElideRight, 360)) + '\t' +
                                QLocale().toString(copy.changed, QLocale::ShortFormat),
                            this, [this, path = copy.path] { whenSafe([this, path] { keeper_.openUnsaved(path); }); });
    }
    if (unsaved_->isEmpty())
        unsaved_->addAction(tr("No other work is unsaved"))->setEnabled(false);
}

/// A note that was closed does not come back; the File menu always has them.
void FileActions::offerUnsaved() {
    const std::size_t count = keeper_.unsavedCopies().size();
    if (std::exchange(unsavedOffered_, count) == count || count == 0)
        return;
    banner_->showNote(count == 1 ? tr("One other text was left unsaved.")
                                 : tr("%1 other texts were left unsaved.").arg(count),
                      tr("Open…"), [this] { unsaved_->popup(QCursor::pos()); });
}

void FileActions::showTitle() {
    const QString name = QFileInfo(keeper_.path()).fileName().replace("[*]", "[*][*]");
    page_->window()->setWindowTitle(name.isEmpty() ? "Beamscope" : name + "[*] – Beamscope");
    page_->window()->setWindowModified(!name.isEmpty() && keeper_.modified());
}

} // namespace beamscope
