#include "core/model/copying.h"

#include "core/text/words.h"

namespace beamscope {

CopyWatch::CopyWatch(const SplitText& copy) : tokens_(copy.tokens()), opensPlainWord_(tokens_.size()) {
    // Languages that share Chinese characters rightly keep many.
    for (const Word& word : copy.words)
        opensPlainWord_[word.firstPiece] =
            word.span.length() > 0 && isOrdinary(copy.text, word.span) && copy.text[word.span.start].isLower();
}

bool CopyWatch::isCopying(std::span<const Token> prefix) const {
    for (std::size_t end = 1; end <= tokens_.size(); ++end) {
        int plainWords = 0;
        for (std::size_t back = 1;
             back <= std::min(end, prefix.size()) && tokens_[end - back] == prefix[prefix.size() - back]; ++back)
            if (opensPlainWord_[end - back] && ++plainWords == 2)
                return true;
    }
    return false;
}

} // namespace beamscope
