#include "core/translation/resplit.h"

#include "core/text/matching.h"
#include "core/translation/pinned_layout.h"

#include <algorithm>
#include <deque>

namespace beamscope {
namespace {

/// How far from a change the layout is found again, in a paragraph that goes on further. It keeps the cost of a
/// keystroke the same in a paragraph of any length.
constexpr int kResplitReach = 1500;

/// The way from positions of a text to those after some replacements.
class Survival {
public:
    explicit Survival(const Replacements& replacements) {
        int shift = 0;
        for (const Replacement& replacement : replacements) {
            const int start = replacement.span.start + shift;
            before_.push_back(replacement.span);
            after_.push_back({start, start + static_cast<int>(replacement.text.size())});
            shift = after_.back().end - replacement.span.end;
        }
    }

    /// From the first character of a span that is not replaced to the last; empty if there is none.
    Span of(Span span) const {
        const auto atStart = std::ranges::upper_bound(before_, span.start, {}, &Span::start) - before_.begin();
        const auto atEnd = std::ranges::lower_bound(before_, span.end, {}, &Span::start) - before_.begin();
        const int start =
            atStart == 0 ? span.start : after_[atStart - 1].end + std::max(0, span.start - before_[atStart - 1].end);
        int end = span.end;
        if (atEnd > 0)
            end = span.end <= before_[atEnd - 1].end ? after_[atEnd - 1].start
                                                     : after_[atEnd - 1].end + span.end - before_[atEnd - 1].end;
        return {start, std::max(start, end)};
    }

    /// Whether a replacement lies in a span of the new text, or at its edge.
    bool touches(Span span) const {
        const auto next = std::ranges::lower_bound(after_, span.start, {}, &Span::end);
        return next != after_.end() && next->start <= span.end;
    }

private:
    std::vector<Span> before_;
    std::vector<Span> after_;
};

/// The segments that overlap a span.
std::span<const Segment> segmentsOver(const std::vector<Segment>& segments, Span span) {
    return {std::ranges::upper_bound(segments, span.start, {}, [](const Segment& it) { return it.span.end; }),
            std::ranges::lower_bound(segments, span.end, {}, [](const Segment& it) { return it.span.start; })};
}

class Resplitter {
public:
    Resplitter(const Document& document, const Replacements& replacements, LineBreaks breaks)
        : document_(document), survival_(replacements),
          text_(Rewrite(document.source(), replacements).text()), changed_{replacements.front().span.start,
                                                                           replacements.back().span.end},
          growth_(static_cast<int>(text_.size() - document.source().size())), breaks_(breaks) {}

    /// The whole lines around the replacements, in the old text.
    Span block() const {
        const Span before = blockAround(document_.source(), changed_);
        const Span after = blockAround(text_, {changed_.start, changed_.end + growth_});
        return withinReach(changed_, {std::min(before.start, after.start), std::max(before.end, after.end - growth_)});
    }

    SourceChange over(Span block) const {
        // The parts just outside the block stay. They are read again so that the gaps beside them are found whole.
        const std::span<const Item> parts = document_.parts();
        const auto end = [](const Item& item) { return item.segment.span.end; };
        const auto first = static_cast<int>(std::ranges::lower_bound(parts, block.start, {}, end) - parts.begin());
        const int next = document_.itemAt(block.end, true) + 1;
        const std::span<const Item> old = parts.subspan(first, next - first);
        const bool toEnd = parts[next].id == Document::kEnd;
        const Span context{first > 0 ? contextOf(parts[first - 1]).start : 0,
                           toEnd ? static_cast<int>(text_.size()) : contextOf(parts[next]).end + growth_};

        Segment after = parts[next].segment;
        after.span = after.span.moved(growth_);
        Layout layout = layoutOf(context, first > 0 ? end(parts[first - 1]) : 0, old, after.span.start);
        after.gap = layout.tail;

        SourceChange change{
            {changed_, text_.mid(changed_.start, changed_.length() + growth_)}, breaks_, first, next - first + 1};
        const std::vector<quint64> ids = idsFor(layout.segments, old);
        for (std::size_t i = 0; i < ids.size(); ++i)
            change.segments.emplace_back(ids[i], std::move(layout.segments[i]));
        change.segments.emplace_back(parts[next].id, std::move(after));
        leaveOutUnchanged(change);
        return change;
    }

private:
    static Span withinReach(Span centre, Span block) {
        return {std::max(block.start, centre.start - kResplitReach), std::min(block.end, centre.end + kResplitReach)};
    }

    Span contextOf(const Item& item) const {
        return withinReach(item.segment.span, blockAround(document_.source(), item.segment.span));
    }

    /// The new segments from `start` to `end`, and as the tail what follows them up to there.
    Layout layoutOf(Span context, int start, std::span<const Item> old, int end) const {
        const QString text = context.of(text_);
        const Layout found = findLayout(text, {document_.madeWith().from, breaks_});
        std::vector<Segment> pins = pinsAmong(old, text, found, context.start);
        if (start > context.start)
            pins.insert(pins.begin(), Segment{{0, start - context.start}});
        if (end < context.end)
            pins.push_back({{end - context.start, context.length()}});

        Layout layout = withPins(text, found, std::move(pins));
        if (end < context.end) {
            layout.tail = layout.segments.back().gap;
            layout.segments.pop_back();
        }
        if (start > context.start)
            layout.segments.erase(layout.segments.begin());
        for (Segment& segment : layout.segments)
            segment.span = segment.span.moved(context.start);
        return layout;
    }

    /// The cuts of a person's work that must hold. `text` and its layout start at `offset` of the new text.
    std::vector<Segment> pinsAmong(std::span<const Item> old, const QString& text, const Layout& found,
                                   int offset) const {
        std::vector<Segment> pins;
        int workEnd = 0;
        for (const Item& item : old) {
            const Span left = item.hasWork() ? trimmed(text_, survival_.of(item.segment.span)).moved(-offset) : Span();
            if (left.length() == 0)
                continue;
            const std::span<const Segment> over = segmentsOver(found.segments, left);
            const auto touched = [&](const Segment& segment) { return survival_.touches(segment.span.moved(offset)); };
            const bool sameWords = left.of(text) == item.segment.span.of(document_.source());
            const bool merges = !over.empty() && over.front().span.start < workEnd;
            if (merges || (sameWords && std::ranges::none_of(over, touched)))
                pins.emplace_back(sameWords ? item.segment : segmentAt(text, left)).span = left;
            workEnd = left.end;
        }
        return pins;
    }

    /// Which of the old items, or of those set aside, each new segment is.
    std::vector<quint64> idsFor(const std::vector<Segment>& segments, std::span<const Item> old) const {
        std::vector<quint64> ids(segments.size(), Document::kEnd);
        QHash<quint64, std::size_t> places;
        const auto match = [&](const Item& item, std::size_t index) {
            if (index < ids.size() && ids[index] == Document::kEnd && !places.contains(item.id))
                places[ids[index] = item.id] = index;
        };
        const auto heirOf = [&](const Item& item) {
            const Span left = survival_.of(item.segment.span);
            if (left.length() == 0 || segmentsOver(segments, left).empty())
                return segments.size();
            const auto shared = [left](const Segment& it) {
                return std::min(it.span.end, left.end) - std::max(it.span.start, left.start);
            };
            const std::span<const Segment> over = segmentsOver(segments, left);
            return static_cast<std::size_t>(&*std::ranges::max_element(over, {}, shared) - segments.data());
        };

        // The same words in the same place.
        for (const Item& item : old)
            if (const std::size_t heir = heirOf(item);
                heir < ids.size() && segments[heir].source == item.segment.source)
                match(item, heir);

        // The same words anywhere, in their order, as after pasting a text over its earlier self.
        QHash<QString, std::deque<const Item*>> bySource;
        for (const Item& item : old)
            if (!places.contains(item.id))
                bySource[item.segment.source].push_back(&item);
        for (const auto& [id, item] : document_.contents().setAside)
            for (const QString& source : sourcesOfWork(item))
                bySource[source].push_back(&item);
        for (std::size_t i = 0; i < ids.size(); ++i)
            if (const auto same = bySource.find(segments[i].source); same != bySource.end())
                for (; ids[i] == Document::kEnd && !same->empty(); same->pop_front())
                    match(*same->front(), i);

        // Changed words: where most of them went, or else a like segment in the same turn. Work goes first.
        for (const bool withWork : {true, false}) {
            for (std::size_t k = 0; k < old.size(); ++k) {
                if (old[k].hasWork() != withWork)
                    continue;
                match(old[k], heirOf(old[k]));
                const std::size_t turn = k == 0 ? 0 : places.value(old[k - 1].id, ids.size()) + 1;
                if (turn < ids.size() && alike(old[k].segment.source, segments[turn].source))
                    match(old[k], turn);
            }
        }
        quint64 unused = document_.unusedId();
        for (quint64& id : ids)
            if (id == Document::kEnd)
                id = unused++;
        return ids;
    }

    static bool alike(const QString& before, const QString& after) {
        return 2 * replacementBetween(before, after).span.length() < before.size();
    }

    static QStringList sourcesOfWork(const Item& item) {
        QStringList sources;
        for (const Version& version : item.others.values() + QList{item.version})
            if (version.work.hasWords())
                sources << (version.work.text ? version.work.text->source : item.segment.source);
        return sources;
    }

    /// Keeps a step of undo as small as the change is.
    void leaveOutUnchanged(SourceChange& change) const {
        const auto stays = [this](const std::pair<quint64, Segment>& next, int part, int shift) {
            Segment moved = document_.parts()[part].segment;
            moved.span = moved.span.moved(shift);
            return next.first == document_.parts()[part].id && next.second == moved;
        };
        auto& segments = change.segments;
        while (segments.size() > 1 && change.count > 1 &&
               stays(segments.back(), change.first + change.count - 1, growth_)) {
            segments.pop_back();
            --change.count;
        }
        int same = 0;
        while (same + 1 < segments.size() && same + 1 < change.count && stays(segments[same], change.first + same, 0))
            ++same;
        segments.erase(segments.begin(), segments.begin() + same);
        change.first += same;
        change.count -= same;
    }

    const Document& document_;
    Survival survival_;
    QString text_; ///< after the replacements
    Span changed_; ///< from the first replacement to the last, in the old text
    int growth_;
    LineBreaks breaks_;
};

} // namespace

SourceChange resplit(const Document& document, const Replacements& replacements, LineBreaks breaks) {
    const Resplitter resplitter(document, replacements, breaks);
    return resplitter.over(resplitter.block());
}

SourceChange resplitAll(const Document& document, LineBreaks breaks) {
    const auto size = static_cast<int>(document.source().size());
    return Resplitter(document, {{{size, size}, {}}}, breaks).over({0, size});
}

} // namespace beamscope
