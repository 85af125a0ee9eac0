#include "ui/compare/check_form.h"

#include "core/model/reader/reader.h"
#include "ui/models/language_bar.h"

#include <QComboBox>
#include <QFileDialog>
#include <QGridLayout>
#include <QLineEdit>
#include <QPushButton>

namespace beamscope {
namespace {

/// More do not fit side by side. The command line takes any number.

/// In full, since the name "-" would wait on standard input.
QString pathIn(const QLineEdit* field) {
    return field->text().isEmpty() ? QString() : QFileInfo(field->text()).absoluteFilePath();
}

} // namespace

CheckForm::CheckForm()
    : Card({}), files_(new QGridLayout), note_(new Label({}, Label::Muted)),
      addSystem_(new QPushButton(tr("&Add a system"))), start_(primaryButton({})) {
    body()->addLayout(files_);
    addFileField(tr("&Source"), "sourceFile");
    addFileField(tr("&Translation"), "targetFile");

    auto* row = new QHBoxLayout;
    body()->addLayout(row);
    from_ = addLanguageBox(*row, tr("From"), "checkFrom");
    to_ = addLanguageBox(*row, tr("To"), "checkTo");
    note_->setObjectName("checkedBy");
    note_->setWordWrap(true);
    row->addSpacing(6);
    row->addWidget(note_, 1);
    addSystem_->setObjectName("addSystem");
    addSystem_->setToolTip(tr("Compares another translation of the same source, side by side."));
    row->addWidget(addSystem_);
    start_->setObjectName("check");
    start_->setMinimumWidth(90);
    row->addWidget(start_);

    connect(addSystem_, &QPushButton::clicked, this, [this] {
        addSystem();
        fields_.back()->setFocus();
    });
    connect(start_, &QPushButton::clicked, this, [this] { busy_ ? emit stopRequested() : submit(); });
    showState();
}

QLineEdit* CheckForm::addFileField(const QString& caption, const QString& name) {
    const int row = static_cast<int>(fields_.size()) / 2;
    const int column = static_cast<int>(fields_.size()) % 2 * 3;
    auto* field = fields_.emplace_back(new QLineEdit);
    field->setObjectName(name);
    field->setPlaceholderText(tr("A text file, one segment a line"));
    field->setAcceptDrops(false);
    auto* label = new Label(caption, Label::Caption);
    label->setBuddy(field);
    auto* choose = new QPushButton(tr("Choose…"));
    files_->addWidget(label, row, column);
    files_->addWidget(field, row, column + 1);
    files_->addWidget(choose, row, column + 2);
    connect(field, &QLineEdit::textChanged, this, &CheckForm::showState);
    connect(field, &QLineEdit::returnPressed, this, &CheckForm::submit);
    connect(choose, &QPushButton::clicked, this, [this, field, title = QString(caption).remove('&')] {
        const QString path = QFileDialog::getOpenFileName(this, title, QFileInfo(fields_.front()->text()).path());
        if (path.isEmpty())
            return;
        field->setText(path);
        if (field != fields_.front())
            submit();
    });
    return field;
}

void CheckForm::addSystem() {
    addFileField(tr("Translation &%1").arg(fields_.size()), QString("targetFile%1").arg(fields_.size()));
    showState();
}

QComboBox* CheckForm::addLanguageBox(QBoxLayout& row, const QString& caption, const QString& name) {
    auto* box = new QComboBox;
    box->setObjectName(name);
    box->setAccessibleName(caption);
    box->addItem(tr("Detect"), QString());
    addLanguages(*box, Reader::languages());
    row.addWidget(new Label(caption, Label::Caption));
    row.addWidget(box);
    connect(box, &QComboBox::activated, this, &CheckForm::submit);
    return box;
}

void CheckForm::takeFile(const QString& path) {
    const auto empty = [this] { return std::ranges::find(fields_, QString(), &QLineEdit::text); };
    if (empty() == fields_.end())
        std::ranges::for_each(fields_, &QLineEdit::clear);
    (*empty())->setText(path);
    submit();
}

void CheckForm::takeFiles(const QStringList& paths) {
    while (fields_.size() < paths.size())
        addSystem();
    for (int i = 0; QLineEdit * field : fields_)
        field->setText(paths.value(i++));
    submit();
}

QString CheckForm::source() const {
    return pathIn(fields_.front());
}

QStringList CheckForm::targets() const {
    QStringList paths;
    std::transform(fields_.begin() + 1, fields_.end(), std::back_inserter(paths), pathIn);
    paths.removeAll(QString());
    return paths;
}

LanguagePair CheckForm::languages() const {
    return {from_->currentData().toString(), to_->currentData().toString()};
}

void CheckForm::setBusy(bool busy) {
    busy_ = busy;
    showState();
}

void CheckForm::setNote(const QString& text, bool warns) {
    note_->setText(text);
    note_->setRole(warns ? Label::Warning : Label::Muted);
}

void CheckForm::submit() {
    if (complete())
        emit submitted();
}

void CheckForm::showState() {
    start_->setText(busy_ ? tr("Sto&p") : tr("&Check"));
    start_->setEnabled(busy_ || complete());
    addSystem_->setEnabled(fields_.size() <= kMostSystems);
}

} // namespace beamscope
