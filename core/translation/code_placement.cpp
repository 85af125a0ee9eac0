#include "core/translation/code_placement.h"

#include "core/formats/paragraph.h"
#include "core/text/inline_codes.h"
#include "core/text/language.h"
#include "core/text/matching.h"
#include "core/text/words.h"

#include <algorithm>

namespace beamscope {
namespace {

constexpr int kShortestContentWord = 5;

struct CodePlace {
    int position = 0;
    bool leansRight = false; ///< it belongs to the word after it
};

class CodePlacer {
public:
    CodePlacer(const Review& review, Span source, Span range) : review_(review), source_(source), range_(range) {
        for (const TargetWord& word : review.targetWords)
            if (range.overlaps(word.span) && hasLetterOrDigit(word.span.of(review.target)))
                words_.push_back({{std::max(range.start, word.span.start), word.span.end}, word.source});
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
        const Span span{whole ? words_.front().span.start : startOf(words_[run.start], held),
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

    /// How much a word speaks for being within the translation of `held`. An article or a preposition that only draws
    /// on it may lie within, but neither begins nor ends it.
    int belonging(const LinkedWord& word, Span held) const {
        const bool chosen = std::ranges::any_of(review_.sourceWords, [&](const SourceWord& source) {
            return source.span.overlaps(held) && source.target.overlaps(word.span) && hasWords(source.span);
        });
        if (!word.source.overlaps(held))
            return chosen ? 1 : -2;
        return chosen                                                                                      ? 6
               : word.span.length() >= kShortestContentWord || isUnspaced(review_.target[word.span.start]) ? 2
                                                                                                           : 0;
    }

    /// The run of words that belongs most to `held`. Failing that, a word that draws on it at all.
    Span bestRun(Span held, std::optional<int> owner) const {
        const auto free = [&](const LinkedWord& word) { return !owner || word.owner == *owner; };
        Span best;
        for (int i = 0, first = 0, lead = 0, most = 0; i < words_.size(); ++i) {
            lead = free(words_[i]) ? lead + belonging(words_[i], held) : 0;
            if (lead > most)
                std::tie(best, most) = std::pair(Span{first, i + 1}, lead);
            if (lead <= 0)
                std::tie(first, lead) = std::pair(i + 1, 0);
        }
        for (int i = 0; best.length() == 0 && i < words_.size(); ++i)
            if (free(words_[i]) && words_[i].source.overlaps(held))
                best = {i, i + 1};
        return best;
    }

    /// Past the article of "l'enfant", unless the source's stretch begins with a short word too, or has this one.
    int startOf(const LinkedWord& word, Span held) const {
        static const QRegularExpression elided(R"(^\p{L}{1,2}['’](?=\p{L}{3}))");
        static const QRegularExpression shortWord(R"(^\W*\p{L}{1,3}[ '’]\p{L})");
        const QString source = held.of(review_.source);
        return word.span.start + (source.contains(shortWord)
                                      ? 0
                                      : static_cast<int>(elided.match(word.span.of(review_.target)).capturedLength()));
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
        if (partners && codes[i].kind == InlineCode::Kind::Closing) {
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

QString withLostMarkup(const Segment& segment, Review review) {
    std::vector<Masked::Hidden> lost;
    for (const auto& [span, kind] : segment.codes) {
        const QRegularExpressionMatch literal = literalPattern().match(span.of(segment.source));
        const QString number = literal.captured(2);
        // Of a pair with one half left, that half says where it is.
        if (kind != InlineCode::Kind::Placeholder && literal.hasMatch() &&
            !review.target.contains('<' + number + '>') && !review.target.contains("</" + number + '>') &&
            !review.target.contains(literal.captured()))
            lost.push_back({span, kind, literal.captured()});
    }
    if (lost.empty() || review.targetWords.empty())
        return review.target;
    review.source = blanked(segment.source, segment.codes);
    const Masked masked{.source = segment.source,
                        .prose = review.source,
                        .core = spanOf(segment.source),
                        .rewrite = Rewrite(segment.source, {})};
    std::vector<Replacement> insertions = placeCodes(masked, lost, review, spanOf(review.target));
    for (Replacement& insertion : insertions)
        insertion.text = insertion.text.trimmed(); // the typed text has its spaces
    return Rewrite(review.target, std::move(insertions)).text();
}

} // namespace beamscope
