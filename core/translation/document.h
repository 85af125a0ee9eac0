#pragma once

#include "core/text/layout.h"
#include "core/text/rewrite.h"
#include "core/translation/translation.h"

#include <QHash>

#include <map>

namespace beamscope {

/// A text that is being edited, beside its translation so far. It holds no model: whoever has one asks what is
/// pending and hands back the results. Each change returns the edits that bring a copy of target() up to date, to be
/// applied in order.
class Document {
public:
    using Shared = std::shared_ptr<const Translation>;
    struct Item {
        Segment segment;
        quint64 id = 0;      ///< stays with the sentence while the text around it changes
        Span target;         ///< in target()
        Shared translation;  ///< null while there is none
        bool pending = true; ///< the translation is missing, or is of earlier words or settings
    };
    using Edits = std::vector<Replacement>;

    const QString& source() const { return source_; }
    /// Segments without a translation appear as they are in the source.
    QString target() const;
    const std::vector<Item>& items() const { return items_; }
    int pendingCount() const;
    /// The last item that starts at or before a position of the source or target; −1 if there is none.
    int itemAt(int position, bool inSource) const;
    int itemWithId(quint64 id) const;

    /// Finds segments again only around what changed.
    Edits setSource(const QString& text);
    Edits setLineBreaks(LineBreaks breaks);
    LineBreaks lineBreaks() const { return breaks_; }
    Edits setTargetHasSpaces(bool spaces);

    /// Up to `count` different sources that are pending, from an item on and then from the start.
    QStringList pendingSources(int firstItem, int count) const;
    Edits deliver(std::vector<Translation> translations);
    /// Gives items, by their index, translations of their own. One that is not of its item's words is ignored.
    Edits choose(const std::map<int, Shared>& translations);
    /// Marks everything pending after a change of settings, with or without what the user chose.
    void invalidate(bool choicesToo);

private:
    Edits relayout(const QString& text, Span oldBlock, int growth);
    void adopt(std::span<Item> fresh, std::span<const Item> old);
    Edits show(const std::function<Shared(const Item&)>& replacement);
    QString gapAt(std::size_t item) const;
    QString shownAt(std::size_t item) const;

    QString source_;
    std::vector<Item> items_;
    QString tail_;
    LineBreaks breaks_ = LineBreaks::Auto;
    bool targetHasSpaces_ = true;
    quint64 nextId_ = 1;
    QHash<QString, Shared> known_;
    QHash<QString, Item> orphans_; ///< choices whose sentence was cut or is being edited
};

} // namespace beamscope
