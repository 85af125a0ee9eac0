#include "core/translation/pivot.h"

#include "core/text/inline_codes.h"

namespace beamscope {
namespace {

/// From the first to the last of the places that the words in a span link to.
template <typename Word>
Span linkedSpan(const std::vector<Word>& words, Span span, Span Word::*link) {
    std::optional<Span> all;
    for (const Word& word : words)
        if (const Span other = word.*link; word.span.overlaps(span))
            all = all ? Span{std::min(all->start, other.start), std::max(all->end, other.end)} : other;
    return all.value_or(Span());
}

} // namespace

Segment onwardSegment(const Segment& segment, const Translation& first) {
    std::vector<InlineCode> codes;
    for (const auto& [index, span] : locateCodes(segment, first.text()))
        codes.push_back({span, segment.codes[index].kind});
    return {.source = first.text(), .codes = findCodes(first.text(), codes)};
}

Translation chained(const Translation& first, const Translation& second) {
    const auto back = [&](Span middle) { return linkedSpan(first.review.targetWords, middle, &TargetWord::source); };
    const auto on = [&](Span middle) { return linkedSpan(second.review.sourceWords, middle, &SourceWord::target); };
    Translation both = second;
    Review& review = both.review;
    review.source = first.source();
    review.sourceWords = first.review.sourceWords;
    review.doubt = std::max(review.doubt, first.review.doubt);
    review.checked.keepOnly(first.review.checked);
    for (SourceWord& word : review.sourceWords)
        word.target = on(word.target);
    for (TargetWord& word : review.targetWords)
        word.source = back(word.source);
    for (Finding& finding : review.findings)
        finding.span = finding.inSource ? back(finding.span) : finding.span;
    for (Finding finding : first.review.findings) {
        finding.span = finding.inSource ? finding.span : on(finding.span);
        review.add(finding);
    }
    for (const Mend& mend : first.mends)
        both.mends.push_back({on(mend.span), mend.cause});
    for (Passage& passage : both.passages)
        passage.source = {};
    for (auto place = both.passages.begin(); Passage passage : first.passages) {
        passage.target = {};
        place = std::next(both.passages.insert(place, std::move(passage)));
    }
    return both;
}

} // namespace beamscope
