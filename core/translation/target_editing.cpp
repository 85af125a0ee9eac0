#include "core/translation/target_editing.h"

#include <algorithm>

namespace beamscope {
namespace {

/// The target is gaps and segments by turns. This is one of them.
struct Stretch {
    int part = 0;
    bool isGap = false;
    bool operator==(const Stretch&) const = default;
};

Span spanOf(const Document& document, Stretch stretch) {
    const Span text = document.parts()[stretch.part].target;
    return stretch.isGap ? Span{stretch.part > 0 ? document.parts()[stretch.part - 1].target.end : 0, text.start}
                         : text;
}

/// In order, all that hold some of a span or lie at its edge.
std::vector<Stretch> stretchesAt(const Document& document, Span span) {
    const std::span<const Item> parts = document.parts();
    const auto first = std::ranges::lower_bound(parts, span.start, {}, [](const Item& it) { return it.target.end; });
    std::vector<Stretch> found;
    for (auto part = static_cast<int>(first - parts.begin()); part < parts.size(); ++part) {
        for (const bool isGap : {true, false}) {
            const Span own = spanOf(document, {part, isGap});
            if (own.start > span.end)
                return found;
            if (own.end >= span.start && (isGap || parts[part].id != Document::kEnd))
                found.push_back({part, isGap});
        }
    }
    return found;
}

/// The same without gaps. For a span within one, it is the segment before, or the first.
std::vector<Stretch> segmentsNear(const Document& document, Span span) {
    std::vector<Stretch> found = stretchesAt(document, span);
    std::erase_if(found, [](Stretch stretch) { return stretch.isGap; });
    if (found.empty() && !document.items().empty())
        found.push_back({std::max(0, document.itemAt(span.start, false))});
    return found;
}

/// Which of the stretches at a replacement takes its text.
Stretch receiver(const Document& document, const std::vector<Stretch>& stretches, const Replacement& replacement,
                 quint64 preferred) {
    const auto rank = [&](Stretch stretch) {
        const Span own = spanOf(document, stretch);
        if (replacement.span.length() > 0)
            return std::tuple(own.length() > 0 && own.overlaps(replacement.span), !stretch.isGap, false);
        // A new line beside a sentence is layout, and leaves the sentence to the machine.
        const bool rightKind = stretch.isGap == replacement.text.startsWith('\n');
        return std::tuple(rightKind, document.parts()[stretch.part].id == preferred, own.length() == 0);
    };
    return std::ranges::max(stretches, {}, rank);
}

QString dismissalOf(const Review& review, const Finding& finding) {
    return nameOf(finding.kind) + ':' + review.textOf(finding);
}

} // namespace

WorkChange typedInto(const Document& document, const Replacements& replacements, quint64 preferred) {
    WorkChange change;
    const auto replaceIn = [&](Stretch stretch, Span span, const QString& text) {
        const Item& item = document.parts()[stretch.part];
        Work& work = change.try_emplace(item.id, item.version.work).first->second;
        std::optional<Edit>& edit = stretch.isGap ? work.gap : work.text;
        if (!edit)
            edit = stretch.isGap ? Edit{document.plainGapAt(stretch.part), item.segment.gap} : item.edit();
        edit->replace(span, text);
        if (stretch.isGap && edit->text == document.plainGapAt(stretch.part))
            edit.reset();
    };
    // From the last, so that the places of the others still hold.
    for (std::size_t i = replacements.size(); i-- > 0;) {
        const Replacement& replacement = replacements[i];
        const std::vector<Stretch> stretches = document.original() != nullptr ? segmentsNear(document, replacement.span)
                                                                              : stretchesAt(document, replacement.span);
        if (stretches.empty())
            continue;
        const Stretch taker = receiver(document, stretches, replacement, preferred);
        for (const Stretch stretch : stretches) {
            const Span own = spanOf(document, stretch);
            const Span within{std::clamp(replacement.span.start, own.start, own.end),
                              std::clamp(replacement.span.end, own.start, own.end)};
            const QString text = stretch == taker ? replacement.text : QString();
            if (within.length() > 0 || !text.isEmpty())
                replaceIn(stretch, within.moved(-own.start), text);
        }
    }
    return change;
}

bool fitsInPlace(const Document& document, const Replacements& replacements) {
    return document.original() == nullptr || std::ranges::all_of(replacements, [&](const Replacement& replacement) {
               const int item = document.itemAt(replacement.span.start, false);
               return item >= 0 && replacement.span.end <= document.items()[item].target.end;
           });
}

WorkChange confirming(std::span<const Item> parts) {
    WorkChange change;
    for (const Item& item : parts) {
        Work work = item.version.work;
        if (work.gap)
            work.gap->source = item.segment.gap;
        if (!item.pending()) {
            work.text = item.edit();
            work.text->source = item.segment.source;
            work.text->confirmed = true;
        }
        if (work != item.version.work)
            change[item.id] = std::move(work);
    }
    return change;
}

WorkChange reverting(std::span<const Item> parts) {
    WorkChange change;
    for (const Item& item : parts)
        if (item.version.work != Work())
            change[item.id] = {};
    return change;
}

WorkChange dismissing(const Item& item, const Review& review, const Finding& finding) {
    Work work = item.version.work;
    work.dismissed << dismissalOf(review, finding);
    return {{item.id, work}};
}

bool isDismissed(const Item& item, const Review& review, const Finding& finding) {
    const QStringList& dismissed = item.version.work.dismissed;
    return !dismissed.isEmpty() && dismissed.contains(dismissalOf(review, finding));
}

} // namespace beamscope
