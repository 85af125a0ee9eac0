#include "core/translation/document.h"

#include "core/translation/text_translation.h"

#include <QSet>

#include <algorithm>

namespace beamscope {
namespace {

/// How many translations of sentences that are no longer in the text are remembered, for undo and retyping.
constexpr int kSpareTranslations = 2000;

/// The one replacement that turns `before` into `after`, as short as it can be without parting a surrogate pair.
Replacement difference(const QString& before, const QString& after) {
    auto start = static_cast<int>(std::ranges::mismatch(before, after).in1 - before.begin());
    if (start > 0 && before[start - 1].isHighSurrogate())
        --start;
    auto shared = static_cast<int>(
        std::mismatch(before.rbegin(), before.rend() - start, after.rbegin(), after.rend() - start).first -
        before.rbegin());
    if (shared > 0 && before[before.size() - shared].isLowSurrogate())
        --shared;
    return {{start, static_cast<int>(before.size()) - shared}, after.mid(start, after.size() - shared - start)};
}

} // namespace

QString Document::gapAt(std::size_t item) const {
    return gapBefore(items_[item].segment, item > 0 ? &items_[item - 1].segment : nullptr, targetHasSpaces_);
}

QString Document::shownAt(std::size_t item) const {
    return items_[item].translation ? items_[item].translation->text() : items_[item].segment.source;
}

QString Document::target() const {
    QString text;
    for (std::size_t i = 0; i < items_.size(); ++i)
        text += gapAt(i) + shownAt(i);
    return text + tail_;
}

int Document::pendingCount() const {
    return static_cast<int>(std::ranges::count_if(items_, &Item::pending));
}

int Document::itemAt(int position, bool inSource) const {
    const auto start = [inSource](const Item& item) { return inSource ? item.segment.span.start : item.target.start; };
    return static_cast<int>(std::ranges::upper_bound(items_, position, {}, start) - items_.begin()) - 1;
}

int Document::itemWithId(quint64 id) const {
    const auto found = std::ranges::find(items_, id, &Item::id);
    return found == items_.end() ? -1 : static_cast<int>(found - items_.begin());
}

Document::Edits Document::setSource(const QString& text) {
    if (text == source_)
        return {};
    const Replacement change = difference(source_, text);
    const int growth = static_cast<int>(text.size() - source_.size());
    const Span before = blockAround(source_, change.span);
    const Span after = blockAround(text, {change.span.start, change.span.end + growth});
    return relayout(text, {std::min(before.start, after.start), std::max(before.end, after.end - growth)}, growth);
}

Document::Edits Document::setLineBreaks(LineBreaks breaks) {
    breaks_ = breaks;
    return relayout(QString(source_), {0, static_cast<int>(source_.size())}, 0);
}

Document::Edits Document::setTargetHasSpaces(bool spaces) {
    if (spaces == targetHasSpaces_)
        return {};
    const QString before = target();
    targetHasSpaces_ = spaces;
    int position = 0;
    for (std::size_t i = 0; i < items_.size(); ++i) {
        items_[i].target =
            items_[i].target.moved(position + static_cast<int>(gapAt(i).size()) - items_[i].target.start);
        position = items_[i].target.end;
    }
    return {difference(before, target())};
}

Document::Edits Document::relayout(const QString& text, Span oldBlock, int growth) {
    // The block takes in one unchanged segment on each side, so that the gaps that reach into it are found whole.
    const int previous = itemAt(oldBlock.start - 1, true);
    const std::size_t next = itemAt(oldBlock.end, true) + 1;
    const bool toEnd = next == items_.size();
    const int start = previous < 0 ? 0 : blockAround(source_, items_[previous].segment.span).start;
    const int end = toEnd ? static_cast<int>(source_.size()) : blockAround(source_, items_[next].segment.span).end;
    const std::size_t first = itemAt(start - 1, true) + 1;
    const std::size_t oldEnd = itemAt(end, true) + 1;

    Layout layout = findLayout(text.mid(start, end + growth - start), {"en", breaks_});
    std::vector<Item> fresh;
    for (Segment& segment : layout.segments) {
        segment.span = segment.span.moved(start);
        fresh.push_back({std::move(segment)});
    }
    if (previous >= 0)
        fresh.front().segment.gap = items_[first].segment.gap;
    adopt(fresh, std::span(items_).subspan(first, oldEnd - first));

    const int targetStart = first > 0 ? items_[first - 1].target.end : 0;
    const auto place = [&](std::size_t last) {
        QString shown;
        for (std::size_t i = first; i < last; ++i) {
            shown += gapAt(i);
            items_[i].target.start = targetStart + static_cast<int>(shown.size());
            shown += shownAt(i);
            items_[i].target.end = targetStart + static_cast<int>(shown.size());
        }
        return toEnd ? shown + tail_ : shown;
    };
    const QString before = place(oldEnd);
    items_.erase(items_.begin() + first, items_.begin() + oldEnd);
    items_.insert(items_.begin() + first, std::make_move_iterator(fresh.begin()), std::make_move_iterator(fresh.end()));
    source_ = text;
    if (toEnd)
        tail_ = layout.tail;
    const QString after = place(first + fresh.size());
    for (std::size_t i = first + fresh.size(); i < items_.size(); ++i) {
        items_[i].segment.span = items_[i].segment.span.moved(growth);
        items_[i].target = items_[i].target.moved(static_cast<int>(after.size() - before.size()));
    }
    const Replacement edit = difference(before, after);
    return {{edit.span.moved(targetStart), edit.text}};
}

/// Gives new items what the old ones of the same words had.
void Document::adopt(std::span<Item> fresh, std::span<const Item> old) {
    const auto inherits = [](Item& item, const Item& from) {
        if (item.segment.source != from.segment.source)
            return false;
        item = {std::move(item.segment), from.id, {}, from.translation, from.pending};
        return true;
    };
    while (!fresh.empty() && !old.empty() && inherits(fresh.front(), old.front())) {
        fresh = fresh.subspan(1);
        old = old.subspan(1);
    }
    while (!fresh.empty() && !old.empty() && inherits(fresh.back(), old.back())) {
        fresh = fresh.first(fresh.size() - 1);
        old = old.first(old.size() - 1);
    }
    for (const Item& item : old)
        if (!item.pending && item.translation->chosen)
            orphans_[item.segment.source] = item;
    for (Item& item : fresh) {
        const QString& source = item.segment.source;
        if (orphans_.contains(source) && inherits(item, orphans_.take(source)))
            continue;
        item.id = nextId_++;
        item.translation = known_.value(source);
        item.pending = !item.translation;
    }
    // A sentence that is being typed keeps its last translation on show until the next is ready.
    if (!fresh.empty() && old.size() == 1 && fresh.front().pending) {
        const QString& before = old.front().segment.source;
        if (2 * difference(before, fresh.front().segment.source).span.length() < before.size())
            fresh.front().translation = old.front().translation;
    }
}

QStringList Document::pendingSources(int firstItem, int count) const {
    QStringList sources;
    QSet<QString> seen;
    for (std::size_t k = 0; k < items_.size() && sources.size() < count; ++k) {
        const Item& item = items_[(std::max(0, firstItem) + k) % items_.size()];
        if (item.pending && !seen.contains(item.segment.source)) {
            seen << item.segment.source;
            sources << item.segment.source;
        }
    }
    return sources;
}

Document::Edits Document::show(const std::function<Shared(const Item&)>& replacement) {
    Edits edits;
    int shift = 0;
    for (Item& item : items_) {
        item.target = item.target.moved(shift);
        if (Shared translation = replacement(item)) {
            edits.push_back({item.target, translation->text()});
            shift += static_cast<int>(edits.back().text.size()) - item.target.length();
            item.target.end = item.target.start + static_cast<int>(edits.back().text.size());
            item.translation = std::move(translation);
            item.pending = false;
        }
    }
    return edits;
}

Document::Edits Document::deliver(std::vector<Translation> translations) {
    if (known_.size() > 2 * items_.size() + kSpareTranslations)
        known_.removeIf([](const auto& entry) { return entry.value().use_count() == 1; });
    QHash<QString, Shared> arrived;
    for (Translation& translation : translations) {
        const QString source = translation.source();
        known_[source] = arrived[source] = std::make_shared<const Translation>(std::move(translation));
    }
    return show([&](const Item& item) { return item.pending ? arrived.value(item.segment.source) : nullptr; });
}

Document::Edits Document::choose(const std::map<int, Shared>& translations) {
    return show([&](const Item& item) {
        const auto found = translations.find(static_cast<int>(&item - items_.data()));
        return found != translations.end() && found->second->source() == item.segment.source ? found->second : nullptr;
    });
}

void Document::invalidate(bool choicesToo) {
    known_.clear();
    if (choicesToo)
        orphans_.clear();
    for (Item& item : items_)
        item.pending = item.pending || choicesToo || !item.translation->chosen;
}

} // namespace beamscope
