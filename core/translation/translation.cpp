#include "core/translation/translation.h"

#include <algorithm>

namespace beamscope {

void Translation::append(const Translation& next) {
    const auto sourceStart = static_cast<int>(source().size());
    const auto targetStart = static_cast<int>(text().size());
    review.source += next.source();
    review.target += next.text();
    review.include(next.review, sourceStart, targetStart);
    for (Passage passage : next.passages) {
        passage.source = passage.source.moved(sourceStart);
        passage.target = passage.target.moved(targetStart);
        passages.push_back(std::move(passage));
    }
    for (const Mend& mend : next.mends)
        mends.push_back({mend.span.moved(targetStart), mend.cause});
}

const TargetWord* Translation::wordAt(int position) const {
    const auto found = std::ranges::find_if(
        review.targetWords, [position](const TargetWord& word) { return word.span.contains(position); });
    return found == review.targetWords.end() ? nullptr : &*found;
}

const Passage* Translation::passageAt(int position, bool inSource) const {
    for (const Passage& passage : passages)
        if (position < (inSource ? passage.source : passage.target).end)
            return &passage;
    return passages.empty() ? nullptr : &passages.back();
}

} // namespace beamscope
