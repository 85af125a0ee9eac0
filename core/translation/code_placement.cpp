#include "core/translation/code_placement.h"

#include "core/text/language.h"
#include "core/text/words.h"

#include <algorithm>

namespace beamscope {
namespace {

struct CodePlace {
    int position = 0;
    bool leansRight = false; ///< it belongs to the word after it
};

class CodePlacer {
public:
    CodePlacer(const Review& review, Span source, Span range) : review_(review), source_(source), range_(range) {
        for (const TargetWord& word : review.targetWords)
            if (range.contains(word.span.start) && hasLetterOrDigit(word.span.of(review.target)))
                words_.push_back({word.span, word.source});
    }

    /// The translation of a stretch of the source, which becomes the pair's. It lies within the pair `parent`, and
    /// outside all others.
    std::optional<Span> claim(Span held, int parent, int pair) {
        const Span run = bestRun(held, parent);
        if (run.length() == 0)
            return std::nullopt;
        for (int i = run.start; i < run.end; ++i)
            words_[i].owner = pair;
        const bool whole = !hasWords({source_.start, held.start}) && !hasWords({held.end, source_.end});
        const Span span{words_[whole ? 0 : run.start].span.start,
                        words_[whole ? words_.size() - 1 : run.end - 1].span.end};
        return Span{withMarks(held.start, span.start, -1), withMarks(held.end, span.end, 1)};
    }

    /// Beside the translation of the word before or after a place of the source.
    CodePlace beside(int place, bool leansRight) const {
        if (!hasWords({source_.start, place}) || words_.empty())
            return {range_.start, true};
        if (!hasWords({place, source_.end}))
            return {withMarks(place, words_.back().span.end, 1)};
        Span neighbour;
        for (const SourceWord& word : review_.sourceWords)
            if (hasWords(word.span) && (leansRight ? neighbour.start < place : word.span.start < place))
                neighbour = word.span;
        const Span run = bestRun(neighbour, std::nullopt);
        if (run.length() == 0)
            return {range_.end};
        return leansRight ? CodePlace{words_[run.start].span.start, true}
                          : CodePlace{withMarks(place, words_[run.end - 1].span.end, 1)};
    }

private:
    struct LinkedWord {
        Span span;
        Span source;
        int owner = -1; ///< the innermost pair around it
    };

    bool hasWords(Span span) const { return span.length() > 0 && hasLetterOrDigit(span.of(review_.source)); }

    /// The run of words in which those that translate `held` outnumber the others most. Failing that, the word that
    /// one of the source's is drawn on most by.
    Span bestRun(Span held, std::optional<int> owner) const {
        const auto free = [&](const LinkedWord& word) { return !owner || word.owner == *owner; };
        Span best;
        for (int i = 0, first = 0, lead = 0, most = 0; i < words_.size(); ++i) {
            lead = !free(words_[i]) ? -1 : lead + (words_[i].source.overlaps(held) ? 2 : -1);
            if (lead > most)
                std::tie(best, most) = std::pair(Span{first, i + 1}, lead);
            if (lead <= 0)
                std::tie(first, lead) = std::pair(i + 1, 0);
        }
        for (const SourceWord& word : review_.sourceWords)
            for (int i = 0; best.length() == 0 && word.span.overlaps(held) && i < words_.size(); ++i)
                if (free(words_[i]) && words_[i].span.overlaps(word.target))
                    best = {i, i + 1};
        return best;
    }

    /// Moves an edge of the translation outwards over as many punctuation marks as lie inside that edge in the source.
    int withMarks(int sourceEdge, int edge, int direction) const {
        const auto markAt = [](const QString& text, Span limits, int at) {
            return limits.contains(at) && text[at].isPunct();
        };
        const int ahead = direction > 0 ? 0 : -1;
        for (; markAt(review_.source, source_, sourceEdge - 1 - ahead) && markAt(review_.target, range_, edge + ahead);
             edge += direction)
            sourceEdge -= direction;
        return edge;
    }

    const Review& review_;
    Span source_;
    Span range_;
    std::vector<LinkedWord> words_;
};

/// [codes]: the code that closes each opening one, or −1. Nothing if some code lacks its partner.
std::optional<std::vector<int>> partnersOf(const std::vector<Masked::Hidden>& codes) {
    std::vector<int> partners(codes.size(), -1);
    std::vector<int> open;
    for (int i = 0; i < codes.size(); ++i) {
        if (codes[i].kind == InlineCode::Kind::Opening)
            open.push_back(i);
        if (codes[i].kind != InlineCode::Kind::Closing)
            continue;
        if (open.empty())
            return std::nullopt;
        partners[open.back()] = i;
        open.pop_back();
    }
    return open.empty() ? std::optional(partners) : std::nullopt;
}

std::vector<CodePlace> placesOf(const Masked& masked, const std::vector<Masked::Hidden>& codes, const Review& review,
                                Span range) {
    CodePlacer placer(review, masked.rewrite.forward(masked.core), range);
    const std::optional<std::vector<int>> partners = partnersOf(codes);
    const auto at = [&](int code) { return masked.rewrite.forward(codes[code].span).end; };
    std::vector<CodePlace> places(codes.size());
    std::vector<int> open{-1};
    for (int i = 0; i < codes.size(); ++i) {
        if (partners && open.back() >= 0 && (*partners)[open.back()] == i) {
            open.pop_back();
            continue;
        }
        const Span span = codes[i].span;
        const bool glued = span.end < masked.source.size() && masked.prose[span.end].isLetterOrNumber() &&
                           (span.start == 0 || masked.source[span.start - 1].isSpace());
        places[i] = placer.beside(at(i), codes[i].kind == InlineCode::Kind::Opening || glued);
        const int closing = partners ? (*partners)[i] : -1;
        if (closing < 0)
            continue;
        // A pair with nothing to hold stands empty at the start of the one around it.
        const std::optional<Span> held = placer.claim({at(i), at(closing)}, open.back(), i);
        places[i] = held              ? CodePlace{held->start, true}
                    : open.back() < 0 ? CodePlace{range.start, true}
                                      : places[open.back()];
        places[closing] = held ? CodePlace{held->end} : places[i];
        open.push_back(i);
    }
    if (!partners) // with partners in other sentences, only the source's order is sure to nest
        std::ranges::sort(places, {},
                          [](const CodePlace& place) { return std::pair(place.position, place.leansRight); });
    return places;
}

} // namespace

std::vector<Replacement> placeCodes(const Masked& masked, const std::vector<Masked::Hidden>& codes,
                                    const Review& review, Span range) {
    const std::vector<CodePlace> places = placesOf(masked, codes, review, range);
    std::vector<Replacement> insertions;
    for (const bool leansRight : {false, true}) {
        for (std::size_t i = 0; i < codes.size(); ++i) {
            if (places[i].leansRight != leansRight)
                continue;
            // It brings the space on its far side with it, and a noun always has one.
            const int outside = leansRight ? codes[i].span.end : codes[i].span.start - 1;
            const int position = places[i].position;
            const bool spaced =
                (masked.core.contains(outside) && masked.source[outside].isSpace()) ||
                (codes[i].kind == InlineCode::Kind::Placeholder && std::ranges::any_of(review.target, isWordPart));
            const QString space = spaced ? " " : "";
            insertions.push_back({{position, position}, leansRight ? codes[i].text + space : space + codes[i].text});
        }
    }
    return insertions;
}

} // namespace beamscope
