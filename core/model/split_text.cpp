#include "core/model/split_text.h"

#include "core/text/words.h"

#include <algorithm>

namespace beamscope {

SplitText SplitText::from(QString text, std::vector<Piece> pieces) {
    SplitText split{std::move(text), std::move(pieces)};
    const std::vector<Span> readers = findWords(split.text);
    const auto insideWord = [&readers](int position) {
        const auto after = std::ranges::lower_bound(readers, position, {}, &Span::start);
        return after != readers.begin() && std::prev(after)->end > position;
    };
    for (int i = 0; i < split.pieces.size(); ++i) {
        Piece& piece = split.pieces[i];
        const bool last = i + 1 == split.pieces.size();
        const bool closing = last && piece.span.length() == 0 && !piece.unknown;
        // A word that has only a lone space so far goes on into the next piece.
        const bool goesOn =
            i > 0 && !closing && (split.words.back().span.length() == 0 || insideWord(piece.span.start));
        if (!goesOn)
            split.words.push_back({piece.span, i, i});
        Word& word = split.words.back();
        word.span = {word.span.length() == 0 ? piece.span.start : word.span.start, piece.span.end};
        word.endPiece = i + 1;
        piece.word = static_cast<int>(split.words.size()) - 1;
    }
    return split;
}

std::vector<Token> SplitText::tokens() const {
    std::vector<Token> ids(pieces.size());
    std::ranges::transform(pieces, ids.begin(), &Piece::id);
    return ids;
}

} // namespace beamscope
