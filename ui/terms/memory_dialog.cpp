#include "ui/terms/memory_dialog.h"

#include "core/terms/memory_files.h"
#include "ui/common/banner.h"

namespace beamscope {

MemoryDialog::MemoryDialog(std::shared_ptr<Memory> memory, QString from, QString to, QWidget* parent)
    : EntryDialog({tr("Memory"),
                   tr("Each segment that you confirm is remembered, on this computer only. The same segment is then "
                      "translated the same way, and a similar one gets it as a suggestion."),
                   {tr("Source"), tr("Translation"), tr("Languages")},
                   {},
                   tr("Translation memories (*.tmx *.po *.xlf *.xliff)"),
                   tr("TMX (*.tmx)"),
                   "memory.tmx"},
                  false, parent),
      memory_(std::move(memory)), from_(std::move(from)), to_(std::move(to)) {
    connect(&disk_, &Channel::failed, banner(), &Banner::showError);
    connect(&disk_, &Channel::busyChanged, this, &QWidget::setDisabled);
    refresh([](Memory&) {}, false);
}

void MemoryDialog::done(int result) {
    if (!disk_.busy())
        QDialog::done(result);
}

void MemoryDialog::deleteRows(const std::vector<int>& rows) {
    std::vector<MemoryEntry> gone;
    gone.reserve(rows.size());
    for (const int row : rows)
        gone.push_back(entries_[row]);
    refresh([gone](Memory& memory) { memory.forget(gone); }, true);
}

void MemoryDialog::importFile(const QString& path) {
    refresh([path, from = from_, to = to_](Memory& memory) { memory.remember(readMemoryFile(path, from, to)); }, true);
}

void MemoryDialog::exportFile(const QString& path) {
    refresh([path](Memory& memory) { writeTmx(path, memory.entries()); }, false);
}

void MemoryDialog::refresh(const std::function<void(Memory&)>& work, bool changes) {
    banner()->clear();
    disk_.run(
        [memory = memory_, work](const Job&) {
            work(*memory);
            std::vector<MemoryEntry> entries = memory->entries();
            std::ranges::reverse(entries);
            return entries;
        },
        [this, changes](std::vector<MemoryEntry> entries) {
            entries_ = std::move(entries);
            std::vector<QStringList> rows;
            for (const auto& [from, to, source, target] : entries_)
                rows.push_back({source, target, from + " → " + to});
            table().setRows(std::move(rows));
            if (changes)
                emit changed();
        });
}

} // namespace beamscope
