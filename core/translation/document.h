#pragma once

#include "core/text/layout.h"
#include "core/translation/item.h"
#include "core/translation/provenance.h"

#include <QHash>
#include <QSet>

#include <map>
#include <span>

namespace beamscope {

struct SourceFile;

/// A change of the source, with the segments that follow from it. See resplit().
struct SourceChange {
    Replacement text;
    LineBreaks breaks = LineBreaks::Auto;
    int first = 0; ///< the parts that go
    int count = 0;
    std::vector<std::pair<quint64, Segment>> segments; ///< those that come, with their ids
};

/// New work on segments, by their ids, in the language on show.
using WorkChange = std::map<quint64, Work>;

/// A text as stored segments, each with its translations and what a person made of them. It holds no model: whoever
/// has one asks what is pending and hands back the results. Each change returns what brings a copy of target() up to
/// date.
class Document {
public:
    /// The id of the empty segment after the last one, whose gap is the end of the text.
    static constexpr quint64 kEnd = 0;

    /// All that a case file stores.
    struct Contents {
        QString source; ///< its lines end in "\n"
        QString lineEnd = "\n";
        LineBreaks breaks = LineBreaks::Auto;
        QString language;                   ///< the target language on show
        QMap<QString, Provenance> madeWith; ///< by target language
        std::vector<Item> parts{Item{}};    ///< in order; the last is kEnd
        std::map<quint64, Item> setAside;   ///< by id: work whose segment has left the source
        /// The file with markup whose prose the source is. The source and the gaps of such a document never change.
        std::shared_ptr<const SourceFile> original;
    };

    Document() = default;
    explicit Document(Contents contents);

    const Contents& contents() const { return contents_; }
    const QString& source() const { return contents_.source; }
    const SourceFile* original() const { return contents_.original.get(); }
    /// As the editor shows it: paragraphs are not wrapped.
    QString target() const;
    int targetLength() const { return contents_.parts.back().target.end; }
    std::span<const Item> items() const { return parts().first(parts().size() - 1); }
    /// The items and kEnd.
    std::span<const Item> parts() const { return contents_.parts; }
    /// What stands before a part in target(), and what would without a person's edit.
    QString gapAt(int part) const;
    QString plainGapAt(int part) const;
    /// The last item that starts at or before a position of the source or target; −1 if there is none.
    int itemAt(int position, bool inSource) const;
    int partWithId(quint64 id) const;
    quint64 unusedId() const { return nextId_; }
    int pendingCount() const;
    /// There is neither source nor anything that a person wrote.
    bool isEmpty() const;
    Provenance madeWith() const { return contents_.madeWith.value(contents_.language); }

    /// These two leave in `change` what undoes it.
    Replacements apply(SourceChange& change);
    Replacements apply(WorkChange& change);
    Replacements setSource(const QString& text);
    /// Shows the target language of these settings. Its machine translations are pending if others made them.
    Replacements translateWith(const Provenance& settings);

    /// Makes the machine translations of these sources pending, as after a change of the glossary.
    void translateAgain(const QSet<QString>& sources);

    /// Up to `count` pending segments of different words, from an item on and then from the start.
    std::vector<Segment> pendingSegments(int firstItem, int count) const;
    Replacements deliver(std::vector<Translation> translations);
    /// Takes the check of an edited segment, unless that has changed since.
    void deliverReview(quint64 id, Translation review);

private:
    void turnTo(const QString& language);
    void settle(Item& item, Segment segment);
    /// Lets `change` see each part, and places anew those for which it returns true.
    Replacements update(const std::function<bool(Item&)>& change);
    /// Sets the target spans of some parts, and returns their text.
    QString place(int first, int last);

    Contents contents_;
    bool targetHasSpaces_ = true;
    quint64 nextId_ = 1;
    QHash<QString, SharedTranslation> known_; ///< by source, for undo and retyping
};

} // namespace beamscope
