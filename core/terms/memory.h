#pragma once

#include "core/terms/fuzzy_match.h"

#include <map>
#include <mutex>
#include <optional>

namespace beamscope {

/// A confirmed translation of one segment.
struct MemoryEntry {
    QString from; ///< language codes; a region is ignored
    QString to;
    QString source;
    QString target;
    bool operator==(const MemoryEntry&) const = default;
};

struct FuzzyMatch {
    QString source;
    QString target;        ///< with the codes of the segment that was asked about
    Similarity similarity; ///< `a` is that segment, and `b` this source
};

/// A translation memory, with one translation for each source and pair of languages. The numbers and labels of a
/// document's codes do not count. Any thread may call it.
class Memory {
public:
    /// With a path, every change is written to that file, which is read when it is first needed. Any call may then
    /// throw Error, and has changed nothing if it does.
    explicit Memory(QString path = {}) : path_(std::move(path)), unread_(!path_.isEmpty()) {}
    /// Where this user's memory is kept.
    static QString savedPath();

    /// A later entry takes the place of one with the same source.
    void remember(const std::vector<MemoryEntry>& entries);
    void forget(const std::vector<MemoryEntry>& entries);

    std::vector<MemoryEntry> entries() const;
    std::optional<QString> exact(const QString& from, const QString& to, const QString& source) const;
    /// Best first, an exact one too. The first call for a pair of languages builds an index.
    std::vector<FuzzyMatch> similar(const QString& from, const QString& to, const QString& source, int count = 3) const;

private:
    struct Shelf {
        std::vector<MemoryEntry> entries;
        QHash<QString, int> bySource;
        FuzzyIndex index; ///< of the first entries
    };

    std::unique_lock<std::mutex> lockAndRead() const;
    void shelve(const std::vector<MemoryEntry>& entries) const;
    std::vector<MemoryEntry> shelved() const;

    QString path_;
    mutable std::mutex mutex_;
    mutable bool unread_;
    mutable std::map<QString, Shelf> shelves_; ///< by pair of languages
};

} // namespace beamscope
