#include "core/translation/edit.h"

#include <algorithm>

namespace beamscope {
namespace {

/// A span grown to the spaces around it, since a typed letter means nothing without its word.
Span wholeWords(const QString& text, Span span, int from) {
    span.start = std::max(span.start, from);
    while (span.start > from && !text[span.start - 1].isSpace())
        --span.start;
    while (span.end < text.size() && text[span.end].isLetterOrNumber())
        ++span.end;
    return span;
}

} // namespace

Replacement replacementBetween(QStringView before, QStringView after) {
    auto start = static_cast<int>(std::ranges::mismatch(before, after).in1 - before.begin());
    if (start > 0 && before[start - 1].isHighSurrogate())
        --start;
    auto shared = static_cast<int>(
        std::mismatch(before.rbegin(), before.rend() - start, after.rbegin(), after.rend() - start).first -
        before.rbegin());
    if (shared > 0 && before[before.size() - shared].isLowSurrogate())
        --shared;
    return {{start, static_cast<int>(before.size()) - shared},
            after.sliced(start, after.size() - shared - start).toString()};
}

int growthOf(const Replacements& replacements) {
    int growth = 0;
    for (const Replacement& replacement : replacements)
        growth += static_cast<int>(replacement.text.size()) - replacement.span.length();
    return growth;
}

void Edit::replace(Span span, const QString& typed) {
    const int growth = static_cast<int>(typed.size()) - span.length();
    Span joined{span.start, span.end + growth};
    std::vector<Span> kept;
    for (const Span old : own) {
        if (old.end < span.start)
            kept.push_back(old);
        else if (old.start > span.end)
            kept.push_back(old.moved(growth));
        else
            joined = {std::min(joined.start, old.start), std::max(joined.end, old.end + growth)};
    }
    kept.insert(std::ranges::upper_bound(kept, joined.start, {}, &Span::start), joined);
    own = std::move(kept);
    text.replace(span.start, span.length(), typed);
    confirmed = false;
}

void Edit::choose(Span word, const QString& other, const QString& rewritten) {
    replace(word, other);
    const int chosenEnd = word.start + static_cast<int>(other.size());
    if (!rewritten.startsWith(QStringView(text).first(chosenEnd)))
        return;
    std::vector<Span> kept;
    int searched = chosenEnd;
    for (const Span span : own) {
        if (span.start < chosenEnd)
            kept.push_back({span.start, std::min(span.end, chosenEnd)});
        if (span.end <= chosenEnd)
            continue;
        const QString words = wholeWords(text, span, chosenEnd).of(text);
        const auto found = static_cast<int>(rewritten.indexOf(words, searched));
        if (span.length() == 0 || found < 0) // nothing shows whether the model has put deleted words back
            return;
        searched = found + static_cast<int>(words.size());
        kept.push_back({found, searched});
    }
    text = rewritten;
    own = std::move(kept);
}

} // namespace beamscope
