#pragma once

#include "core/terms/glossary.h"
#include "core/terms/memory.h"

#include <QObject>

#include <map>
#include <memory>

namespace beamscope {

/// The glossaries and the memory that are kept on this computer, and their dialogs.
class Terminology : public QObject {
    Q_OBJECT
public:
    using QObject::QObject;

    /// Null if the pair has no terms. A damaged file has none here, and the dialog says why.
    std::shared_ptr<const Glossary> glossary(const QString& from, const QString& to);
    const std::shared_ptr<Memory>& memory() const { return memory_; }

    void showGlossary(QWidget* parent, const QString& from, const QString& to) { addTerm(parent, from, to, {}, {}); }
    /// Opens the glossary with a term filled in, ready to be added.
    void addTerm(QWidget* parent, const QString& from, const QString& to, const QString& source, const QString& target);
    void showMemory(QWidget* parent, const QString& from, const QString& to);

signals:
    /// A dialog has changed either, so machine translations may be out of date.
    void changed();

private:
    std::map<std::pair<QString, QString>, std::shared_ptr<const Glossary>> glossaries_;
    std::shared_ptr<Memory> memory_ = std::make_shared<Memory>(Memory::savedPath());
};

} // namespace beamscope
