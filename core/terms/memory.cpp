#include "core/terms/memory.h"

#include "core/common/error.h"
#include "core/common/files.h"
#include "core/formats/paragraph.h"
#include "core/text/language_code.h"
#include "core/text/matching.h"
#include "core/text/text_file.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QLockFile>
#include <QRegularExpression>
#include <QSet>

namespace beamscope {
namespace {

constexpr qint64 kMaxMemoryBytes = qint64{500} << 20;
constexpr int kFuzzyCandidates = 12;
constexpr int kLockMilliseconds = 5000;

QString shelfName(const QString& from, const QString& to) {
    return primaryLanguage(from) + '>' + primaryLanguage(to);
}

/// Numbers the codes of one segment from 1 and takes off their labels, and does the reverse.
class CodeNumbering {
public:
    explicit CodeNumbering(const QString& source) {
        QStringList numbers;
        for (const QRegularExpressionMatch& match : literalPattern().globalMatch(source)) {
            if (!numbers.contains(match.captured(2)))
                numbers << match.captured(2);
            const QString plain = '<' + match.captured(1) + QString::number(numbers.indexOf(match.captured(2)) + 1) +
                                  (match.captured().endsWith("/>") ? "/>" : ">");
            plain_[match.captured()] = plain;
            own_[plain] = match.captured();
        }
    }

    QString plain(const QString& text) const { return replaced(cleanText(text).simplified(), plain_); }
    /// Codes that the segment lacks are left out.
    QString own(const QString& text) const { return replaced(text, own_); }

private:
    static QString replaced(const QString& text, const QHash<QString, QString>& literals) {
        if (!text.contains('<'))
            return text;
        return replacedMatches(text, literalPattern(), [&literals](const QRegularExpressionMatch& match) {
            return literals.value(match.captured());
        });
    }

    QHash<QString, QString> plain_;
    QHash<QString, QString> own_;
};

/// One JSON array for each line, so that remembering only appends.
QByteArray memoryLines(const std::vector<MemoryEntry>& entries) {
    QByteArray lines;
    for (const auto& [from, to, source, target] : entries)
        lines += QJsonDocument(QJsonArray{from, to, source, target}).toJson(QJsonDocument::Compact) + '\n';
    return lines;
}

std::vector<MemoryEntry> readMemoryLines(const QString& path) {
    std::vector<MemoryEntry> entries;
    // A line that a crash has cut short is no array.
    for (const QByteArray& line : QFile::exists(path) ? readFile(path, kMaxMemoryBytes).split('\n') : QByteArrayList())
        if (const QJsonArray fields = QJsonDocument::fromJson(line).array(); fields.size() == 4)
            entries.push_back({fields[0].toString(), fields[1].toString(), fields[2].toString(), fields[3].toString()});
    return entries;
}

/// Several windows may share the file.
std::unique_ptr<QLockFile> lockMemory(const QString& path) {
    QDir().mkpath(QFileInfo(path).path());
    auto lock = std::make_unique<QLockFile>(path + ".lock");
    if (!lock->tryLock(kLockMilliseconds))
        throw Error(QString("Cannot write %1: %2.")
                        .arg(path, lock->error() == QLockFile::LockFailedError ? "another program is using it"
                                                                               : "its disk is full or read-only"));
    if (!QFile::exists(path))
        writeFile(path, {});
    return lock;
}

} // namespace

std::unique_lock<std::mutex> Memory::lockAndRead() const {
    std::unique_lock guard(mutex_);
    if (unread_)
        shelve(readMemoryLines(path_));
    unread_ = false;
    return guard;
}

QString Memory::savedPath() {
    return dataFolder() + "/memory.jsonl";
}

void Memory::remember(const std::vector<MemoryEntry>& entries) {
    std::vector<MemoryEntry> plain;
    for (const auto& [from, to, source, target] : entries) {
        const CodeNumbering codes(source);
        if (MemoryEntry entry{from, to, codes.plain(source), codes.plain(target)};
            !entry.source.isEmpty() && !entry.target.isEmpty())
            plain.push_back(std::move(entry));
    }
    const std::scoped_lock guard(mutex_);
    if (!path_.isEmpty()) {
        const auto lock = lockMemory(path_);
        QFile file(path_);
        const bool cutShort =
            file.open(QIODevice::ReadWrite) && file.size() > 0 && file.seek(file.size() - 1) && file.read(1) != "\n";
        const QByteArray lines = (cutShort ? "\n" : "") + memoryLines(plain);
        if (!file.isOpen() || file.write(lines) != lines.size() || !file.flush())
            throw Error(QString("Cannot write %1: %2.").arg(path_, file.errorString()));
    }
    if (!unread_)
        shelve(plain);
}

void Memory::forget(const std::vector<MemoryEntry>& entries) {
    const auto keyOf = [](const MemoryEntry& entry) {
        return shelfName(entry.from, entry.to) + CodeNumbering(entry.source).plain(entry.source);
    };
    QSet<QString> gone;
    for (const MemoryEntry& entry : entries)
        gone.insert(keyOf(entry));
    const std::scoped_lock guard(mutex_);
    const auto lock = path_.isEmpty() ? nullptr : lockMemory(path_);
    std::vector<MemoryEntry> left = lock ? readMemoryLines(path_) : shelved();
    std::erase_if(left, [&](const MemoryEntry& entry) { return gone.contains(keyOf(entry)); });
    if (lock)
        writeFile(path_, memoryLines(left));
    shelves_.clear();
    unread_ = false;
    shelve(left);
}

void Memory::shelve(const std::vector<MemoryEntry>& entries) const {
    for (const MemoryEntry& entry : entries) {
        Shelf& shelf = shelves_[shelfName(entry.from, entry.to)];
        if (const int known = shelf.bySource.value(entry.source, -1); known >= 0) {
            shelf.entries[known] = entry;
        } else {
            shelf.bySource[entry.source] = static_cast<int>(shelf.entries.size());
            shelf.entries.push_back(entry);
        }
    }
}

std::vector<MemoryEntry> Memory::shelved() const {
    std::vector<MemoryEntry> all;
    for (const auto& [name, shelf] : shelves_)
        all.insert(all.end(), shelf.entries.begin(), shelf.entries.end());
    return all;
}

std::vector<MemoryEntry> Memory::entries() const {
    const auto guard = lockAndRead();
    return shelved();
}

std::optional<QString> Memory::exact(const QString& from, const QString& to, const QString& source) const {
    const CodeNumbering codes(source);
    const auto guard = lockAndRead();
    const auto shelf = shelves_.find(shelfName(from, to));
    const int found = shelf == shelves_.end() ? -1 : shelf->second.bySource.value(codes.plain(source), -1);
    return found < 0 ? std::nullopt : std::optional(codes.own(shelf->second.entries[found].target));
}

std::vector<FuzzyMatch> Memory::similar(const QString& from, const QString& to, const QString& source,
                                        int count) const {
    const CodeNumbering codes(source);
    const auto guard = lockAndRead();
    const auto found = shelves_.find(shelfName(from, to));
    if (found == shelves_.end())
        return {};
    Shelf& shelf = found->second;
    const auto words = [](QString text) { return text.contains('<') ? text.remove(literalPattern()) : text; };
    while (shelf.index.size() < shelf.entries.size())
        shelf.index.add(words(shelf.entries[shelf.index.size()].source));

    std::vector<FuzzyMatch> matches;
    for (const int candidate : shelf.index.candidates(words(source), std::max(count, kFuzzyCandidates))) {
        const MemoryEntry& entry = shelf.entries[candidate];
        FuzzyMatch match{codes.own(entry.source), codes.own(entry.target)};
        match.similarity = compareTexts(source, match.source);
        // The words decide, and a difference in the codes alone keeps a match just short of exact.
        match.similarity.score = std::min(compareTexts(words(source), words(entry.source)).score,
                                          entry.source == codes.plain(source) ? 1 : 0.99);
        if (match.similarity.score >= kLeastSimilarity)
            matches.push_back(std::move(match));
    }
    std::ranges::stable_sort(matches, std::greater(), [](const FuzzyMatch& match) { return match.similarity.score; });
    matches.resize(std::min<std::size_t>(count, matches.size()));
    return matches;
}

} // namespace beamscope
