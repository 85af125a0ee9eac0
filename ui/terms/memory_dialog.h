#pragma once

#include "core/terms/memory.h"
#include "ui/terms/entry_dialog.h"
#include "ui/worker.h"

namespace beamscope {

/// Shows the whole memory, newest first. An import takes the entries from one language into the other.
class MemoryDialog : public EntryDialog {
    Q_OBJECT
public:
    MemoryDialog(std::shared_ptr<Memory> memory, QString from, QString to, QWidget* parent);

    /// Not while it works, so that the window hears of the change.
    void done(int result) override;

signals:
    void changed();

private:
    void deleteRows(const std::vector<int>& rows) override;
    void importFile(const QString& path) override;
    void exportFile(const QString& path) override;

    /// Runs `work` and lists the entries again, off the window's thread.
    void refresh(const std::function<void(Memory&)>& work, bool changes);

    std::shared_ptr<Memory> memory_;
    QString from_;
    QString to_;
    std::vector<MemoryEntry> entries_;
    Channel disk_{std::make_shared<Worker>()};
};

} // namespace beamscope
