#pragma once

#include "core/formats/format.h"
#include "core/translation/recovery.h"
#include "ui/worker.h"

#include <QTimer>

namespace beamscope {

/// Reads and writes the page's files on a thread of its own, and keeps a copy of whatever is not saved.
class CaseKeeper : public QObject {
    Q_OBJECT
public:
    enum class Opened { Text, Case, UnsavedCopy };

    /// Gives the work as it was at some time. It is called once, on the disk's thread.
    using Snapshot = std::function<Case()>;

    /// `blank` gives an empty document with the page's settings.
    CaseKeeper(std::function<Snapshot()> snapshot, std::function<Document()> blank);

    /// Of the case file; empty until there is one.
    const QString& path() const { return path_; }
    /// Of the text or document that was opened; empty for any other work.
    const QString& textPath() const { return textPath_; }
    bool modified() const { return modified_; }
    bool busy() const { return !disk_->idle(); }
    static QStringList recentFiles();
    /// The unsaved work of windows that are gone, as last listed.
    const std::vector<UnsavedCopy>& unsavedCopies() const { return copies_; }

    /// The user has changed something.
    void touch();
    /// Starts again with a blank document and no file.
    void startAnew();
    /// A case file by its suffix, else a text or document.
    void open(const QString& path);
    void openText(const QString& path, const FormatOptions& options);
    void openPasted(const QString& text);
    void openUnsaved(const QString& path);
    /// Without `overwrite`, a file that is no longer as it was read or written is left alone, with changedOnDisk().
    void save(const QString& path, bool overwrite = false);
    /// In the format of the source.
    void saveTranslation(const QString& path);
    /// Lists the unsaved copies. recover() also opens the newest, unless the user has begun to work.
    void listUnsaved();
    void recover();
    /// Waits until all is on the disk. Throws Error.
    void flush();

signals:
    void opened(const beamscope::Case& work, beamscope::CaseKeeper::Opened kind);
    /// The user went on working while a file was read, so it was not shown. `again` opens it.
    void interrupted(const std::function<void()>& again);
    /// A text file is not in the encoding that was tried.
    void undecodable(const QString& path);
    /// Follows opened() for a text or document, with the languages that it names, if any.
    void imported(const QString& from, const QString& to);
    /// A case or a translation is on the disk.
    void written(const QString& path);
    /// The case that is on show has been saved.
    void saved();
    void changedOnDisk(const QString& path);
    void unsavedListed();
    void failed(const QString& message);
    /// path() or modified() has changed.
    void stateChanged();

private:
    /// What only the disk's thread touches.
    struct OnDisk {
        Recovery recovery;
        QHash<QString, QString> hashes; ///< of case files as they were last read or written
    };

    template <typename Read, typename Show>
    void read(Read reader, Show shower, std::function<void()> again);
    void openCase(const QString& path);
    void show(const Case& work, Opened kind, const QString& path);
    void setState(const QString& path, bool modified);
    /// For work that no later request may cancel.
    Channel& ownChannel();
    std::function<void()> recoveryWork();

    std::function<Snapshot()> snapshot_;
    std::function<Document()> blank_;
    QString path_;
    QString textPath_;
    bool modified_ = false;
    quint64 changes_ = 0;   ///< counts the user's changes
    quint64 documents_ = 0; ///< counts the documents that the page has held
    std::vector<UnsavedCopy> copies_;
    bool recovering_ = false;
    QTimer pause_;
    std::shared_ptr<OnDisk> onDisk_ = std::make_shared<OnDisk>();
    std::shared_ptr<Worker> disk_ = std::make_shared<Worker>();
    Channel reading_{disk_};
    Channel listing_{disk_};
    Channel keeping_{disk_};
};

} // namespace beamscope
