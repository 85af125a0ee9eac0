#include "core/translation/reader_alignment.h"

namespace beamscope {
namespace {

std::vector<Span> spansOfWords(const SplitText& text) {
    std::vector<Span> spans;
    for (const Word& word : text.words)
        spans.push_back(word.span);
    return spans;
}

} // namespace

NBest alignedByReader(NBest list, const Reader& reader, const Progress& progress) {
    const SplitText source = splitOfTokens(list.source);
    std::vector<SplitText> targets;
    std::vector<QString> texts{source.text};
    for (const NBest::Item& item : list.items)
        texts.push_back(targets.emplace_back(splitOfTokens(item.tokens)).text);
    const std::vector<Reading> readings = reader.read(texts, progress);

    for (std::size_t index = 0; index < targets.size(); ++index) {
        const SplitText& target = targets[index];
        const Alignment links =
            linkWords(readings.front(), spansOfWords(source), readings[index + 1], spansOfWords(target));
        NBest::Item& item = list.items[index];
        item.attention.assign(item.length(), std::vector<float>(source.pieces.size()));
        for (std::size_t token = 0; token < target.pieces.size(); ++token) {
            // A word's link is shared among its tokens, so that cutting it finer earns no coverage.
            const int word = target.pieces[token].word;
            const int tokens = target.words[word].endPiece - target.words[word].firstPiece;
            for (std::size_t piece = 0; piece < source.pieces.size(); ++piece)
                item.attention[token][piece] = static_cast<float>(links.at(source.pieces[piece].word, word) / tokens);
        }
    }
    list.alignedByReader = true;
    return list;
}

} // namespace beamscope
