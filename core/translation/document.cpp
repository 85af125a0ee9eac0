#include "core/translation/document.h"

#include "core/text/language.h"
#include "core/text/layout_writer.h"
#include "core/translation/resplit.h"

#include <algorithm>

namespace beamscope {
namespace {

/// How many translations of sentences that are no longer in the text are remembered.
constexpr int kSpareTranslations = 2000;

/// What a model said about a segment no longer holds.
void outdate(Version& version) {
    version.stale = true;
    version.review.reset();
}

void exchangeWork(Version& version, Work& work) {
    std::swap(version.work, work);
    if (!version.work.text || (version.review && version.review->text() != version.work.text->text))
        version.review.reset();
    if (version.work.text && !version.stale && version.machine->text() == version.work.text->text)
        version.review = version.machine;
}

} // namespace

Document::Document(Contents contents)
    : contents_(std::move(contents)), targetHasSpaces_(writesSpaces(contents_.language)) {
    place(0, static_cast<int>(parts().size()));
    nextId_ = std::ranges::max(parts(), {}, &Item::id).id + 1;
    if (!contents_.setAside.empty())
        nextId_ = std::max(nextId_, contents_.setAside.rbegin()->first + 1);
}

QString Document::plainGapAt(int part) const {
    return gapBefore(parts()[part].segment, part > 0 ? &parts()[part - 1].segment : nullptr, targetHasSpaces_);
}

QString Document::gapAt(int part) const {
    const std::optional<Edit>& typed = parts()[part].version.work.gap;
    return typed ? typed->text : plainGapAt(part);
}

QString Document::target() const {
    QString text;
    for (int i = 0; i < parts().size(); ++i)
        text += gapAt(i) + parts()[i].text();
    return text;
}

int Document::itemAt(int position, bool inSource) const {
    const auto start = [inSource](const Item& item) { return inSource ? item.segment.span.start : item.target.start; };
    const std::span<const Item> all = items();
    return static_cast<int>(std::ranges::upper_bound(all, position, {}, start) - all.begin()) - 1;
}

int Document::partWithId(quint64 id) const {
    const auto found = std::ranges::find(contents_.parts, id, &Item::id);
    return found == contents_.parts.end() ? -1 : static_cast<int>(found - contents_.parts.begin());
}

int Document::pendingCount() const {
    return static_cast<int>(std::ranges::count_if(items(), &Item::pending));
}

bool Document::isEmpty() const {
    return source().isEmpty() && !parts().back().hasWork() &&
           std::ranges::none_of(contents_.setAside, [](const auto& entry) { return entry.second.hasWork(); });
}

QString Document::place(int first, int last) {
    const int start = first > 0 ? parts()[first - 1].target.end : 0;
    QString shown;
    for (int i = first; i < last; ++i) {
        Item& item = contents_.parts[i];
        shown += gapAt(i);
        item.target.start = start + static_cast<int>(shown.size());
        shown += item.text();
        item.target.end = start + static_cast<int>(shown.size());
    }
    return shown;
}

Replacements Document::update(const std::function<bool(Item&)>& change) {
    Replacements edits;
    int before = 0; // where the part before ended, until now
    int shift = 0;
    for (int i = 0; i < parts().size(); ++i) {
        Item& item = contents_.parts[i];
        const Span old{std::exchange(before, item.target.end), item.target.end};
        if (change(item)) {
            edits.push_back({old, place(i, i + 1)});
            shift = item.target.end - old.end;
        } else {
            item.target = item.target.moved(shift);
        }
    }
    return edits;
}

/// An item whose words have changed keeps its last translation on show until the next is ready.
void Document::settle(Item& item, Segment segment) {
    if (segment.source != item.segment.source) {
        outdate(item.version);
        std::ranges::for_each(item.others, outdate);
    }
    item.segment = std::move(segment);
    if (item.version.stale && known_.contains(item.segment.source)) {
        item.version.machine = known_.value(item.segment.source);
        item.version.stale = false;
    }
}

Replacements Document::apply(SourceChange& change) {
    std::vector<Item>& parts = contents_.parts;
    const int growth = static_cast<int>(change.text.text.size()) - change.text.span.length();
    SourceChange inverse{{{change.text.span.start, change.text.span.end + growth}, change.text.span.of(source())},
                         std::exchange(contents_.breaks, change.breaks),
                         change.first,
                         static_cast<int>(change.segments.size())};
    contents_.source.replace(change.text.span.start, change.text.span.length(), change.text.text);

    // The gap of the next part depends on the segment before it.
    const int following = change.first + change.count < parts.size() ? 1 : 0;
    const Span old{change.first > 0 ? parts[change.first - 1].target.end : 0,
                   parts[change.first + change.count + following - 1].target.end};
    std::map<quint64, Item> gone;
    for (Item& item : std::span(parts).subspan(change.first, change.count)) {
        inverse.segments.emplace_back(item.id, item.segment);
        if (!item.version.stale)
            known_[item.segment.source] = item.version.machine;
        gone[item.id] = std::move(item);
    }
    std::vector<Item> come;
    for (auto& [id, segment] : change.segments) {
        auto found = gone.contains(id) ? gone.extract(id) : contents_.setAside.extract(id);
        settle(come.emplace_back(found ? std::move(found.mapped()) : Item{id}), std::move(segment));
        nextId_ = std::max(nextId_, id + 1);
    }
    std::erase_if(gone, [](const auto& entry) { return !entry.second.hasWork(); });
    contents_.setAside.merge(gone);
    parts.insert(parts.erase(parts.begin() + change.first, parts.begin() + change.first + change.count),
                 std::make_move_iterator(come.begin()), std::make_move_iterator(come.end()));

    const int end = inverse.first + inverse.count;
    QString shown = place(inverse.first, end + following);
    for (int i = end; i < parts.size(); ++i) {
        parts[i].segment.span = parts[i].segment.span.moved(growth);
        if (i > end)
            parts[i].target = parts[i].target.moved(static_cast<int>(shown.size()) - old.length());
    }
    change = std::move(inverse);
    return {{old, std::move(shown)}};
}

Replacements Document::apply(WorkChange& change) {
    for (auto& [id, work] : change)
        if (const auto found = contents_.setAside.find(id); found != contents_.setAside.end())
            exchangeWork(found->second.version, work);
    return update([&change](Item& item) {
        const auto found = change.find(item.id);
        if (found != change.end())
            exchangeWork(item.version, found->second);
        return found != change.end();
    });
}

Replacements Document::setSource(const QString& text) {
    SourceChange change = resplit(*this, {replacementBetween(source(), text)}, contents_.breaks);
    return apply(change);
}

void Document::turnTo(const QString& language) {
    targetHasSpaces_ = writesSpaces(language);
    // What was typed before any language was known belongs to the first one that is.
    const QString shown = std::exchange(contents_.language, language);
    if (shown.isEmpty() && !contents_.madeWith.contains(language)) {
        contents_.madeWith.remove(shown);
        return;
    }
    contents_.madeWith.insert(shown, contents_.madeWith.value(shown));
    const auto turn = [&](Item& item) { item.others[shown] = std::exchange(item.version, item.others.take(language)); };
    std::ranges::for_each(contents_.parts, turn);
    for (auto& [id, item] : contents_.setAside)
        turn(item);
}

Replacements Document::translateWith(const Provenance& settings) {
    Replacements edits;
    if (settings.to != contents_.language) {
        known_.clear();
        turnTo(settings.to);
        const Span all{0, targetLength()};
        edits.push_back({all, place(0, static_cast<int>(parts().size()))});
    }
    if (!settings.sameResults(madeWith())) {
        known_.clear();
        for (Item& item : contents_.parts)
            outdate(item.version);
        for (auto& [id, item] : contents_.setAside)
            outdate(item.version);
    }
    contents_.madeWith[settings.to] = settings;
    return edits;
}

void Document::translateAgain(const QSet<QString>& sources) {
    known_.clear();
    for (Item& item : contents_.parts)
        if (sources.contains(item.segment.source))
            outdate(item.version);
}

std::vector<Segment> Document::pendingSegments(int firstItem, int count) const {
    std::vector<Segment> segments;
    QSet<QString> seen;
    for (std::size_t k = 0; k < items().size() && segments.size() < count; ++k) {
        const Item& item = items()[(std::max(0, firstItem) + k) % items().size()];
        if (item.pending() && !seen.contains(item.segment.source)) {
            seen << item.segment.source;
            segments.push_back(item.segment);
        }
    }
    return segments;
}

Replacements Document::deliver(std::vector<Translation> translations) {
    if (known_.size() > 2 * parts().size() + kSpareTranslations)
        known_.removeIf([](const auto& entry) { return entry.value().use_count() == 1; });
    QHash<QString, SharedTranslation> arrived;
    for (Translation& translation : translations) {
        const QString source = translation.source();
        known_[source] = arrived[source] = std::make_shared<const Translation>(std::move(translation));
    }
    return update([&arrived](Item& item) {
        SharedTranslation translation = item.version.stale ? arrived.value(item.segment.source) : nullptr;
        if (!translation)
            return false;
        item.version.machine = std::move(translation);
        item.version.stale = false;
        return true;
    });
}

void Document::deliverReview(quint64 id, Translation review) {
    if (const int part = partWithId(id); part >= 0) {
        Item& item = contents_.parts[part];
        if (item.version.work.text && review.text() == item.text() && review.source() == item.segment.source)
            item.version.review = std::make_shared<const Translation>(std::move(review));
    }
}

} // namespace beamscope
