#include "core/analysis/difference.h"

#include <algorithm>

namespace beamscope {
namespace {

QStringList wordTexts(const SplitText& text) {
    QStringList words;
    for (int word = 0; word < text.words.size(); ++word)
        words << text.wordText(word);
    return words;
}

Span spanOfWords(const SplitText& text, int first, int end) {
    if (first < end)
        return {text.words[first].span.start, std::max(text.words[first].span.end, text.words[end - 1].span.end)};
    const int place = first > 0 ? text.words[first - 1].span.end : 0;
    return {place, place};
}

/// The hypotheses of a step, best first. A search that has ended keeps its last beam.
std::vector<std::pair<QString, bool>> beamTexts(const Trace& trace, const Model& model, int step) {
    step = std::min(step, trace.lastStep());
    std::vector<std::pair<QString, bool>> texts;
    for (const int slot : trace.ranking(step))
        texts.emplace_back(model.text(trace.tokens(step, slot)), trace.steps[step]->beam[slot].finished);
    return texts;
}

} // namespace

std::vector<WordChange> diffWords(const SplitText& a, const SplitText& b) {
    std::vector<WordChange> changes = diffWords(wordTexts(a), wordTexts(b));
    for (WordChange& change : changes) {
        change.a = spanOfWords(a, change.firstA, change.endA);
        change.b = spanOfWords(b, change.firstB, change.endB);
    }
    return changes;
}

std::vector<WordChange> diffWords(const QStringList& wordsA, const QStringList& wordsB) {
    const int sizeA = wordsA.size();
    const int sizeB = wordsB.size();
    // common[i][j]: the longest common subsequence of the words from i and from j on.
    std::vector<std::vector<int>> common(sizeA + 1, std::vector<int>(sizeB + 1));
    for (int i = sizeA - 1; i >= 0; --i)
        for (int j = sizeB - 1; j >= 0; --j)
            common[i][j] =
                wordsA[i] == wordsB[j] ? common[i + 1][j + 1] + 1 : std::max(common[i + 1][j], common[i][j + 1]);

    std::vector<WordChange> changes;
    for (int i = 0, j = 0; i < sizeA || j < sizeB; ++i, ++j) {
        const int firstA = i;
        const int firstB = j;
        while ((i < sizeA || j < sizeB) && (i == sizeA || j == sizeB || wordsA[i] != wordsB[j]))
            ++(j == sizeB || (i < sizeA && common[i + 1][j] >= common[i][j + 1]) ? i : j);
        if (i > firstA || j > firstB)
            changes.push_back({firstA, i, firstB, j});
    }
    return changes;
}

Parting partingOf(const Trace& a, const Model& modelA, const Trace& b, const Model& modelB) {
    Parting parting;
    for (int step = 0; step <= std::max(a.lastStep(), b.lastStep()) && !parting.leaders; ++step) {
        auto beamA = beamTexts(a, modelA, step);
        auto beamB = beamTexts(b, modelB, step);
        if (beamA.front() != beamB.front())
            parting.leaders = step;
        std::ranges::sort(beamA);
        std::ranges::sort(beamB);
        if (!parting.beams && beamA != beamB)
            parting.beams = step;
    }
    const std::vector<Token> winnerA = a.winner().tokens;
    const std::vector<Token> winnerB = b.winner().tokens;
    if (modelA.text(winnerA) != modelB.text(winnerB)) {
        const auto same = [&](Token x, Token y) { return modelA.pieceText(x) == modelB.pieceText(y); };
        parting.winners = std::ranges::mismatch(winnerA, winnerB, same).in1 - winnerA.begin();
    }
    return parting;
}

QString describe(const Parting& parting) {
    if (!parting.beams && !parting.leaders)
        return "Both searches keep the same hypotheses at every step, and choose the same translation.";
    QStringList parts;
    if (parting.beams)
        parts << QString("The beams first differ at step %1.").arg(*parting.beams + 1);
    parts << (parting.leaders ? QString("Different hypotheses first lead at step %1.").arg(*parting.leaders + 1)
                              : QString("The same hypothesis leads throughout."));
    parts << (parting.winners ? QString("The translations part at step %1.").arg(*parting.winners + 1)
                              : QString("Both choose the same translation."));
    return parts.join(' ');
}

} // namespace beamscope
