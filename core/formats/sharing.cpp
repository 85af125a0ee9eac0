#include "core/formats/sharing.h"

#include "core/text/language.h"

#include <algorithm>

namespace beamscope {
namespace {

// How many characters away from its share a line end would go to have these.
constexpr int kWorthOfPunctuation = 10;
constexpr int kWorthOfWholePairs = 30;
constexpr int kWorthOfTypedLine = 200;

/// A place where a line may end.
struct BreakPlace {
    int piece;
    Span space; ///< in the piece's text; empty between the characters of a script without spaces
    int offset; ///< characters before it in the sentence
    int worth;
    bool inPair;
    bool wraps; ///< a mere line end here reads as a space, and as no list marker
};

std::vector<BreakPlace> findBreakPlaces(const Inlines& sentence, int& length) {
    std::vector<BreakPlace> places;
    int depth = 0;
    for (int piece = 0; piece < sentence.size(); ++piece) {
        const auto& [kind, text, markup, pair] = sentence[piece];
        depth += kind == Inline::Opening ? 1 : kind == Inline::Closing ? -1 : 0;
        for (int i = 0; kind == Inline::Text && i < text.size(); ++i) {
            const QChar before = i > 0 ? text[i - 1] : QChar();
            const QChar after = i + 1 < text.size() ? text[i + 1] : QChar();
            const int worth = text[i] == '\n' ? kWorthOfTypedLine : before.isPunct() ? kWorthOfPunctuation : 0;
            if (length + i == 0)
                continue;
            if (text[i] == ' ' || text[i] == '\n')
                places.push_back({piece, {i, i + 1}, length + i, worth, depth > 0, after.isLetter()});
            else if (isUnspaced(before) && text[i].isLetter())
                places.push_back({piece, {i, i}, length + i, worth, depth > 0, false});
        }
        length += static_cast<int>(text.size());
    }
    return places;
}

/// [ends]: the index of each one's place, or -1.
std::vector<int> chooseBreakPlaces(const std::vector<BreakPlace>& places, const std::vector<LineEnd>& ends,
                                   int length) {
    const auto isBreak = [](const LineEnd& end) { return end.piece->kind == Inline::Break; };
    auto breaksLeft = std::ranges::count_if(ends, isBreak);
    std::vector<int> chosen;
    int next = 0;
    for (const LineEnd& end : ends) {
        breaksLeft -= isBreak(end) ? 1 : 0;
        const auto cost = [&](const BreakPlace& place) {
            return std::abs(place.offset - end.share * length) - place.worth +
                   (isBreak(end) && place.inPair ? kWorthOfWholePairs : 0);
        };
        // Later breaks need places too, unless there are too few for all.
        const auto limit = std::max(std::ssize(places) - breaksLeft, isBreak(end) ? next + std::ptrdiff_t{1} : 0);
        int best = -1;
        for (int i = next; i < std::min(limit, std::ssize(places)); ++i)
            if ((isBreak(end) || places[i].wraps) && (best < 0 || cost(places[i]) < cost(places[best])))
                best = i;
        chosen.push_back(best);
        next = std::max(next, best + 1);
    }
    return chosen;
}

} // namespace

Inlines shareOut(const Inlines& sentence, const std::vector<LineEnd>& ends) {
    int length = 0;
    const std::vector<BreakPlace> places = ends.empty() ? std::vector<BreakPlace>() : findBreakPlaces(sentence, length);
    const std::vector<int> chosen = chooseBreakPlaces(places, ends, length);

    Inlines shared;
    const auto addWords = [&shared](QString text) {
        if (!text.isEmpty())
            shared.push_back({Inline::Text, text.replace('\n', ' ')});
    };
    std::size_t end = 0;
    for (int piece = 0; piece < sentence.size(); ++piece) {
        if (sentence[piece].kind != Inline::Text) {
            shared.push_back(sentence[piece]);
            continue;
        }
        int done = 0;
        for (; end < ends.size() && (chosen[end] < 0 || places[chosen[end]].piece == piece); ++end) {
            if (chosen[end] < 0)
                continue;
            addWords(Span{done, places[chosen[end]].space.start}.of(sentence[piece].text));
            shared.push_back(*ends[end].piece);
            done = places[chosen[end]].space.end;
        }
        addWords(sentence[piece].text.sliced(done));
    }
    // A sentence of fewer words than cues. Players take an empty cue for the end of the file.
    for (end = 0; end < ends.size(); ++end) {
        if (chosen[end] < 0 && ends[end].piece->kind == Inline::Break) {
            shared.push_back(*ends[end].piece);
            addWords(ends[end].piece->text == " " ? "…" : "");
        }
    }
    return shared;
}

} // namespace beamscope
