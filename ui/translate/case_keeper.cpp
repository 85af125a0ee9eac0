#include "ui/translate/case_keeper.h"

#include "core/common/files.h"
#include "core/formats/format.h"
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

CaseKeeper::CaseKeeper(std::function<Snapshot()> snapshot, std::function<Document()> blank)
    : snapshot_(std::move(snapshot)), blank_(std::move(blank)) {
    pause_.setSingleShot(true);
    connect(&pause_, &QTimer::timeout, this,
            [this] { keeping_.run([work = recoveryWork()](const Job&) { work(); }, [] {}); });
    for (Channel* channel : {&reading_, &listing_, &keeping_})
        connect(channel, &Channel::failed, this, &CaseKeeper::failed);
    // A damaged copy must not hide the others.
    connect(&reading_, &Channel::failed, this, &CaseKeeper::listUnsaved);
}

QStringList CaseKeeper::recentFiles() {
    return QSettings().value("recentFiles").toStringList();
}

void CaseKeeper::setState(const QString& path, bool modified) {
    // Not restarted by each change, or steady typing would never be kept.
    if (!pause_.isActive())
        pause_.start(kRecoveryDelayMs);
    if (path == path_ && modified == modified_)
        return;
    path_ = path;
    modified_ = modified;
    emit stateChanged();
}

void CaseKeeper::touch() {
    ++changes_;
    setState(path_, true);
}

Channel& CaseKeeper::ownChannel() {
    auto* channel = new Channel(disk_);
    channel->setParent(this);
    connect(channel, &Channel::failed, this, &CaseKeeper::failed);
    connect(channel, &Channel::busyChanged, channel, [channel](bool busy) {
        if (!busy)
            channel->deleteLater();
    });
    return *channel;
}

std::function<void()> CaseKeeper::recoveryWork() {
    return [onDisk = onDisk_, snapshot = modified_ ? snapshot_() : Snapshot(), origin = path_] {
        Case work = snapshot ? snapshot() : Case();
        work.origin = origin;
        work.originHash = onDisk->hashes.value(origin);
        if (work.document.isEmpty())
            onDisk->recovery.discard();
        else
            onDisk->recovery.keep(work);
    };
}

void CaseKeeper::flush() {
    const auto task = std::make_shared<std::packaged_task<void()>>(recoveryWork());
    std::future<void> done = task->get_future();
    keeping_.run([task](const Job&) { (*task)(); }, [] {});
    done.get();
    pause_.stop();
}

void CaseKeeper::show(const Case& work, Opened kind, const QString& path) {
    ++documents_;
    textPath_.clear();
    emit opened(work, kind);
    setState(path, kind == Opened::UnsavedCopy);
}

void CaseKeeper::startAnew() {
    reading_.cancel();
    show({blank_()}, Opened::Text, {});
}

template <typename Read, typename Show>
void CaseKeeper::read(Read reader, Show shower, std::function<void()> again) {
    reading_.run(std::move(reader), [this, shower, again = std::move(again), changes = changes_](const auto& result) {
        if (changes == changes_)
            shower(result);
        else
            emit interrupted(again);
    });
}

void CaseKeeper::open(const QString& path) {
    const QString absolute = QFileInfo(path).absoluteFilePath();
    if (QFileInfo(path).suffix().toLower() == kCaseSuffix)
        openCase(absolute);
    else
        openText(absolute, {});
}

void CaseKeeper::openCase(const QString& path) {
    read(
        [path](const Job&) {
            const QString hash = hashOfFile(path); // first, so that a change while it is read counts as one
            return std::pair(readCase(path), hash);
        },
        [this, path](const std::pair<Case, QString>& file) {
            ownChannel().run([onDisk = onDisk_, path, hash = file.second](const Job&) { onDisk->hashes[path] = hash; },
                             [] {});
            rememberFile(path);
            show(file.first, Opened::Case, path);
        },
        [this, path] { openCase(path); });
}

void CaseKeeper::openText(const QString& path, const FormatOptions& options) {
    read(
        [path, options, blank = blank_()](const Job&) -> std::optional<ImportedFile> {
            try {
                return importFile(openSourceFile(path, options), blank);
            } catch (const EncodingError&) {
                return std::nullopt;
            }
        },
        [this, path](const std::optional<ImportedFile>& file) {
            if (!file) {
                emit undecodable(path);
                return;
            }
            rememberFile(path);
            show({file->document}, Opened::Text, {});
            textPath_ = path;
            emit imported(file->from, file->to);
        },
        [this, path, options] { openText(path, options); });
}

void CaseKeeper::openPasted(const QString& text) {
    read([file = SourceFile{tr("The clipboard"), text.toUtf8()},
          blank = blank_()](const Job&) { return importFile(file, blank).document; },
         [this](const Document& document) {
             show({document}, Opened::Text, {});
             emit imported({}, {});
         },
         [this, text] { openPasted(text); });
}

void CaseKeeper::openUnsaved(const QString& path) {
    read([path](const Job&) { return readUnsavedCopy(path); },
         [this, path](const Case& work) {
             ownChannel().run(
                 [onDisk = onDisk_, path, origin = work.origin, hash = work.originHash](const Job&) {
                     onDisk->recovery.adopt(path);
                     onDisk->hashes[origin] = hash;
                 },
                 [this] { listUnsaved(); });
             show(work, Opened::UnsavedCopy, work.origin);
         },
         [this, path] { openUnsaved(path); });
}

void CaseKeeper::saveTranslation(const QString& path) {
    ownChannel().run(
        [path, textPath = textPath_, snapshot = snapshot_()](const Job&) {
            if (QFileInfo::exists(path) && QFileInfo(path) == QFileInfo(textPath))
                throw Error(tr("%1 is the source, and is never replaced. Choose another name.").arg(path));
            writeFile(path, translatedFile(snapshot().document));
        },
        [this, path] { emit written(path); });
}

void CaseKeeper::save(const QString& path, bool overwrite) {
    const QString absolute = QFileInfo(path).absoluteFilePath();
    ownChannel().run(
        [onDisk = onDisk_, absolute, snapshot = snapshot_(), overwrite](const Job&) {
            const bool known = !overwrite && onDisk->hashes.contains(absolute) && QFileInfo::exists(absolute);
            if (known && hashOfFile(absolute) != onDisk->hashes.value(absolute))
                return false;
            writeCase(absolute, snapshot());
            onDisk->hashes[absolute] = hashOfFile(absolute);
            return true;
        },
        [this, absolute, changes = changes_, document = documents_](bool done) {
            if (done)
                rememberFile(absolute);
            if (document != documents_) { // the page has moved on, and its new text is not that file's
                if (!done)
                    emit failed(tr("%1 was not saved, because it had changed on the disk.").arg(absolute));
            } else if (done) {
                setState(absolute, changes != changes_);
                emit written(absolute);
                emit saved();
            } else {
                emit changedOnDisk(absolute);
            }
        });
}

void CaseKeeper::listUnsaved() {
    listing_.run([](const Job&) { return listUnsavedCopies(); },
                 [this](std::vector<UnsavedCopy> copies) {
                     copies_ = std::move(copies);
                     if (std::exchange(recovering_, false) && !copies_.empty() && !modified_)
                         openUnsaved(copies_.front().path);
                     else
                         emit unsavedListed();
                 });
}

void CaseKeeper::recover() {
    recovering_ = true;
    listUnsaved();
}

} // namespace beamscope
