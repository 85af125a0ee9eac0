#include "ui/terms/glossary_dialog.h"

#include "core/terms/glossary_files.h"
#include "core/text/text_file.h"
#include "ui/common/banner.h"
#include "ui/common/card.h"

#include <QLineEdit>
#include <QPushButton>
#include <QSet>

namespace beamscope {
namespace {

/// New terms come first, where they are seen, and none comes twice.
void addTerms(std::vector<Term>& terms, const std::vector<Term>& added) {
    terms.insert(terms.begin(), added.begin(), added.end());
    QSet<std::pair<QString, QString>> seen;
    std::erase_if(terms, [&seen](const Term& term) {
        const qsizetype before = seen.size();
        seen.insert({term.source, term.target});
        return seen.size() == before;
    });
}

} // namespace

GlossaryDialog::GlossaryDialog(QString from, QString to, const Term& proposed, QWidget* parent)
    : EntryDialog({tr("Glossary, %1 → %2").arg(from, to),
                   tr("The search builds each sentence around these terms, and may inflect them. A term with no "
                      "translation is left alone. Double-click an entry to change it."),
                   {tr("Term"), tr("Translation")},
                   tr("left alone"),
                   tr("Glossaries (*.tbx *.csv *.tsv *.txt)"),
                   tr("CSV (*.csv)"),
                   "glossary.csv"},
                  true, parent),
      from_(std::move(from)), to_(std::move(to)) {
    addControls(makeAddRow(proposed));
    attempt([this] { showTerms(savedTerms(from_, to_)); });
    // Later, since the view is still closing its editor.
    connect(&table(), &EntryTable::dataChanged, this, [this](const QModelIndex& index) {
        const QStringList row = table().rows()[index.row()];
        QMetaObject::invokeMethod(
            this,
            [this, before = terms_[index.row()], after = Term{row[0], row[1]}] {
                edit([&](std::vector<Term>& terms) { std::ranges::replace(terms, before, after); });
            },
            Qt::QueuedConnection);
    });
}

QBoxLayout* GlossaryDialog::makeAddRow(const Term& proposed) {
    auto* row = new QHBoxLayout;
    const auto addField = [row](const QString& text, const QString& hint, const char* name) {
        auto* field = new QLineEdit(text.simplified());
        field->setObjectName(name);
        field->setPlaceholderText(hint);
        field->setAccessibleName(hint);
        field->setMaxLength(kLongestTerm);
        row->addWidget(field);
        return field;
    };
    QLineEdit* source = addField(proposed.source, tr("Term"), "term");
    QLineEdit* target = addField(proposed.target, tr("Translation, or nothing to leave it alone"), "translation");
    QPushButton* add = primaryButton(tr("&Add"));
    add->setDefault(true);
    row->addWidget(add);
    const auto enable = [source, add] { add->setEnabled(!source->text().trimmed().isEmpty()); };
    connect(source, &QLineEdit::textChanged, add, enable);
    enable();
    connect(add, &QPushButton::clicked, this, [this, source, target, once = !proposed.source.isEmpty()] {
        const Term term{cleanText(source->text()).simplified(), cleanText(target->text()).simplified()};
        if (!edit([&term](std::vector<Term>& terms) { addTerms(terms, {term}); }))
            return;
        source->clear();
        target->clear();
        once ? accept() : source->setFocus();
    });
    QMetaObject::invokeMethod(proposed.source.isEmpty() ? source : target, qOverload<>(&QWidget::setFocus),
                              Qt::QueuedConnection);
    target->selectAll();
    return row;
}

void GlossaryDialog::deleteRows(const std::vector<int>& rows) {
    QSet<std::pair<QString, QString>> gone;
    for (const int row : rows)
        gone.insert({terms_[row].source, terms_[row].target});
    edit([&gone](std::vector<Term>& terms) {
        std::erase_if(terms, [&gone](const Term& term) { return gone.contains({term.source, term.target}); });
    });
}

void GlossaryDialog::importFile(const QString& path) {
    edit([&](std::vector<Term>& terms) { addTerms(terms, readGlossary(path, from_, to_)); });
}

void GlossaryDialog::exportFile(const QString& path) {
    attempt([&] { writeGlossary(path, terms_, from_, to_); });
}

bool GlossaryDialog::edit(const std::function<void(std::vector<Term>&)>& change) {
    return attempt([&] {
        std::vector<Term> terms = savedTerms(from_, to_);
        change(terms);
        saveTerms(terms, from_, to_);
        showTerms(savedTerms(from_, to_));
        emit changed();
    });
}

void GlossaryDialog::showTerms(std::vector<Term> terms) {
    terms_ = std::move(terms);
    std::vector<QStringList> rows;
    for (const auto& [source, target] : terms_)
        rows.push_back({source, target});
    table().setRows(std::move(rows));
}

bool GlossaryDialog::attempt(const std::function<void()>& work) {
    try {
        work();
        banner()->clear();
        return true;
    } catch (const std::exception& error) {
        banner()->showError(error.what());
        return false;
    }
}

} // namespace beamscope
