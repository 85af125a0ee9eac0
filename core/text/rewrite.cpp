#include "core/text/rewrite.h"

#include <algorithm>

namespace beamscope {

Rewrite::Rewrite(const QString& original, std::vector<Replacement> replacements) {
    std::ranges::stable_sort(replacements, {},
                             [](const Replacement& r) { return std::pair(r.span.start, r.span.end); });
    int copied = 0;
    for (const Replacement& replacement : replacements) {
        text_ += QStringView(original).sliced(copied, replacement.span.start - copied);
        const int start = static_cast<int>(text_.size());
        text_ += replacement.text;
        before_.push_back(replacement.span);
        after_.push_back({start, static_cast<int>(text_.size())});
        copied = replacement.span.end;
    }
    text_ += QStringView(original).sliced(copied);
}

Span Rewrite::mapped(Span span, const std::vector<Span>& from, const std::vector<Span>& to) {
    const auto shifted = [&](int position, std::size_t passed) {
        return passed == 0 ? position : position + to[passed - 1].end - from[passed - 1].end;
    };
    const std::size_t first = std::ranges::upper_bound(from, span.start, {}, &Span::end) - from.begin();
    const std::size_t last = std::ranges::lower_bound(from, span.end, {}, &Span::start) - from.begin();
    const int start =
        first < from.size() && from[first].start < span.start ? to[first].start : shifted(span.start, first);
    const int end = last > 0 && from[last - 1].end > span.end ? to[last - 1].end : shifted(span.end, last);
    return {start, std::max(start, end)};
}

} // namespace beamscope
