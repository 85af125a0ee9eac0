#include "ui/terms/terminology.h"

#include "core/common/error.h"
#include "core/terms/glossary_files.h"
#include "ui/terms/glossary_dialog.h"
#include "ui/terms/memory_dialog.h"

namespace beamscope {

std::shared_ptr<const Glossary> Terminology::glossary(const QString& from, const QString& to) {
    const auto [known, added] = glossaries_.try_emplace({from, to});
    try {
        if (std::vector<Term> terms = added ? savedTerms(from, to) : std::vector<Term>(); !terms.empty())
            known->second = std::make_shared<Glossary>(std::move(terms), from, to);
    } catch (const Error& error) {
        qWarning("%s", error.what());
    }
    return known->second;
}

void Terminology::addTerm(QWidget* parent, const QString& from, const QString& to, const QString& source,
                          const QString& target) {
    auto* dialog = new GlossaryDialog(from, to, {source, target}, parent);
    connect(dialog, &GlossaryDialog::changed, this, [this] {
        glossaries_.clear();
        emit changed();
    });
    dialog->open();
}

void Terminology::showMemory(QWidget* parent, const QString& from, const QString& to) {
    auto* dialog = new MemoryDialog(memory_, from, to, parent);
    connect(dialog, &MemoryDialog::changed, this, &Terminology::changed);
    dialog->open();
}

} // namespace beamscope
