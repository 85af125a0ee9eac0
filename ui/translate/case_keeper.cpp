#include "ui/translate/case_keeper.h"

#include "core/text/text_file.h"

#include <QFileInfo>
#include <QSettings>

#include <future>

namespace beamscope {
namespace {

constexpr int kRecentFiles = 8;
constexpr int kRecoveryDelayMs = 1000;

void rememberFile(const QString& path) {
    QStringList recent = CaseKeeper::recentFiles();
    recent.removeAll(path);
    recent.prepend(path);
    QSettings().setValue("recentFiles", recent.mid(0, kRecentFiles));
}

} // namespace

CaseKeeper::CaseKeeper(std::function<Case()> snapshot) : snapshot_(std::move(snapshot)) {
    pause_.setSingleShot(true);
    connect(&pause_, &QTimer::timeout, this, &CaseKeeper::updateRecovery);
    for (Channel* channel : {&reading_, &recovering_, &keeping_})
        connect(channel, &Channel::failed, this, &CaseKeeper::failed);
}

QStringList CaseKeeper::recentFiles() {
    return QSettings().value("recentFiles").toStringList();
}

void CaseKeeper::setState(const QString& path, bool modified) {
    path_ = path;
    modified_ = modified;
    ++changes_;
    // Not restarted by each change, or steady typing would never be kept.
    if (!pause_.isActive())
        pause_.start(kRecoveryDelayMs);
    emit stateChanged();
}

void CaseKeeper::touch() {
    setState(path_, true);
}

void CaseKeeper::forget() {
    reading_.cancel();
    setState({}, false);
}

std::function<void()> CaseKeeper::recoveryWork() {
    if (recovering_.busy())
        return [] {}; // the copy holds work that the page has not seen yet
    Case work = modified_ ? snapshot_() : Case();
    work.origin = path_;
    return [recovery = recovery_, work = std::move(work)] {
        if (work.text.isEmpty())
            recovery->discard();
        else
            recovery->keep(work);
    };
}

void CaseKeeper::updateRecovery() {
    keeping_.run([work = recoveryWork()](const Job&) { work(); }, [] {});
}

void CaseKeeper::flush() {
    const auto task = std::make_shared<std::packaged_task<void()>>(recoveryWork());
    std::future<void> done = task->get_future();
    keeping_.run([task](const Job&) { (*task)(); }, [] {});
    done.get();
    pause_.stop();
}

void CaseKeeper::open(const QString& path, const QString& encoding) {
    const QString absolute = QFileInfo(path).absoluteFilePath();
    if (QFileInfo(path).suffix().toLower() == kCaseSuffix) {
        reading_.run([absolute](const Job&) { return readCase(absolute); },
                     [this, absolute](const Case& work) {
                         rememberFile(absolute);
                         emit caseOpened(work, false);
                         setState(absolute, false);
                     });
        return;
    }
    reading_.run(
        [this, absolute, encoding](const Job& job) {
            const QFileInfo file(absolute);
            const Error tooLong(
                tr("%1 is longer than the %L2 characters that the window holds. Use \"beamscope translate\".")
                    .arg(file.fileName())
                    .arg(kMaxCaseText));
            if (file.size() > qint64{4} * kMaxCaseText)
                throw Error(tooLong);
            std::optional<QString> text;
            try {
                text = readText(absolute, encoding);
            } catch (const EncodingError& error) {
                job.post([this, absolute, message = QString(error.what())] { emit undecodable(absolute, message); });
            }
            if (text && text->size() > kMaxCaseText)
                throw Error(tooLong);
            return text;
        },
        [this, absolute](const std::optional<QString>& text) {
            if (!text)
                return;
            rememberFile(absolute);
            emit textOpened(*text);
            setState({}, false);
        });
}

void CaseKeeper::save(const QString& path) {
    // Each save has a channel of its own, since a later one to another file must not cancel it.
    auto* channel = new Channel(disk_);
    channel->setParent(this);
    connect(channel, &Channel::failed, this, &CaseKeeper::failed);
    connect(channel, &Channel::busyChanged, channel, [channel](bool busy) {
        if (!busy)
            channel->deleteLater();
    });
    const QString absolute = QFileInfo(path).absoluteFilePath();
    const Case work = snapshot_();
    channel->run([absolute, work](const Job&) { writeCase(absolute, work); },
                 [this, absolute, changes = changes_] {
                     rememberFile(absolute);
                     setState(absolute, changes != changes_ && modified_);
                     emit saved();
                 });
}

void CaseKeeper::recover() {
    recovering_.run([recovery = recovery_](const Job&) { return recovery->adopt(); },
                    [this](const std::optional<Case>& work) {
                        if (!work)
                            return;
                        emit caseOpened(*work, true);
                        setState(work->origin, true);
                    });
}

} // namespace beamscope
