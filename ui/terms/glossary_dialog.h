#pragma once

#include "core/terms/term.h"
#include "ui/terms/entry_dialog.h"

namespace beamscope {

/// Edits the saved glossary of a pair of languages. Each change is saved at once.
class GlossaryDialog : public EntryDialog {
    Q_OBJECT
public:
    /// With a `proposed` term, the dialog closes once a term is added.
    GlossaryDialog(QString from, QString to, const Term& proposed, QWidget* parent);

signals:
    void changed();

private:
    void deleteRows(const std::vector<int>& rows) override;
    void importFile(const QString& path) override;
    void exportFile(const QString& path) override;

    QBoxLayout* makeAddRow(const Term& proposed);
    /// Edits the terms as they are on disk, which another window may have changed. Returns whether that worked.
    bool edit(const std::function<void(std::vector<Term>&)>& change);
    void showTerms(std::vector<Term> terms);
    bool attempt(const std::function<void()>& work);

    QString from_;
    QString to_;
    std::vector<Term> terms_; ///< as the table showed them before an edit
};

} // namespace beamscope
