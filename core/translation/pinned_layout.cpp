#include "core/translation/pinned_layout.h"

#include "core/text/matching.h"
#include "core/text/words.h"

#include <algorithm>

namespace beamscope {
namespace {

/// What is left of the layout's segments around the pins, and the pins, in order.
std::vector<Segment> clippedAround(const QString& text, const Layout& layout, std::vector<Segment> pins) {
    std::vector<Segment> segments;
    auto pin = pins.begin();
    int covered = 0;
    for (const Segment& found : layout.segments) {
        const auto keepUntil = [&](int end) {
            const Span piece = trimmed(text, {std::min(std::max(covered, found.span.start), end), end});
            if (piece == found.span)
                segments.push_back(found);
            else if (hasLetterOrDigit(piece.of(text)))
                segments.push_back(segmentAt(text, piece));
        };
        for (; pin != pins.end() && pin->span.start < found.span.end; ++pin) {
            keepUntil(pin->span.start);
            covered = pin->span.end;
            segments.push_back(std::move(*pin));
        }
        keepUntil(found.span.end);
    }
    segments.insert(segments.end(), std::make_move_iterator(pin), std::make_move_iterator(pins.end()));
    return segments;
}

} // namespace

Layout withPins(const QString& text, const Layout& layout, std::vector<Segment> pins) {
    Layout pinned{clippedAround(text, layout, std::move(pins))};
    const auto endBefore = [&layout](auto found) { return found == layout.segments.begin() ? 0 : found[-1].span.end; };
    int end = 0;
    for (Segment& segment : pinned.segments) {
        const auto found = std::ranges::upper_bound(layout.segments, segment.span.start, {},
                                                    [](const Segment& other) { return other.span.end; });
        const bool inFound = found != layout.segments.end() && found->span.overlaps(segment.span);
        segment.wrap = inFound ? found->wrap : Wrap();
        segment.gap = Span{end, segment.span.start}.of(text);
        if (inFound && found->span.start == segment.span.start && endBefore(found) == end)
            segment.gap = found->gap;
        else if (inFound && found->span.start < end && segment.gap.contains('\n'))
            segment.gap = " "; // where the splitter saw one sentence, a line end is only wrapping
        end = segment.span.end;
    }
    pinned.tail = endBefore(layout.segments.end()) == end ? layout.tail : text.mid(end);
    return pinned;
}

} // namespace beamscope
