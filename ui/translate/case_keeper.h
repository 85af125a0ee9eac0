#pragma once

#include "core/translation/recovery.h"
#include "ui/worker.h"

#include <QTimer>

namespace beamscope {

/// Reads and writes the page's files on a thread of its own, and keeps a copy of whatever is not saved.
class CaseKeeper : public QObject {
    Q_OBJECT
public:
    /// `snapshot` gives the work as it is now.
    explicit CaseKeeper(std::function<Case()> snapshot);

    /// Of the case file; empty until there is one.
    const QString& path() const { return path_; }
    bool modified() const { return modified_; }
    bool busy() const { return !disk_->idle(); }
    static QStringList recentFiles();

    /// The user has changed something.
    void touch();
    /// Starts again without a file.
    void forget();
    /// A case file by its suffix, else a text.
    void open(const QString& path, const QString& encoding = {});
    void save(const QString& path);
    /// Brings back the unsaved work of a window that is gone.
    void recover();
    /// Waits until all is on the disk. Throws Error.
    void flush();

signals:
    void caseOpened(const beamscope::Case& work, bool recovered);
    void textOpened(const QString& text);
    /// A text file is not in the encoding that was tried.
    void undecodable(const QString& path, const QString& message);
    void saved();
    void failed(const QString& message);
    /// path() or modified() has changed.
    void stateChanged();

private:
    void setState(const QString& path, bool modified);
    void updateRecovery();
    std::function<void()> recoveryWork();

    std::function<Case()> snapshot_;
    QString path_;
    bool modified_ = false;
    quint64 changes_ = 0;
    QTimer pause_;
    std::shared_ptr<Recovery> recovery_ = std::make_shared<Recovery>(); ///< used only on the disk's thread
    std::shared_ptr<Worker> disk_ = std::make_shared<Worker>();
    Channel reading_{disk_};
    Channel recovering_{disk_};
    Channel keeping_{disk_};
};

} // namespace beamscope
