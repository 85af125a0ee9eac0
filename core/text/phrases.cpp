#include "core/text/phrases.h"

#include "core/text/language.h"
#include "core/text/sentences.h"
#include "core/text/word_lists.h"
#include "core/text/words.h"

#include <QRegularExpression>

#include <algorithm>

namespace beamscope {
namespace {

/// How clearly a phrase ends at a place.
enum PhraseEnd { InWord = 0, Space = 2, Comma = 5, Colon = 8 };

PhraseEnd phraseEndAt(const QString& text, int place) {
    static const QRegularExpression colon(R"(([;:]\p{P}*\s+|[；：]|\D\s[-–—]+\s+|—)$)");
    // Chinese without punctuation parts its clauses by spaces. Chinese that was split into words has shorter stretches.
    static const QRegularExpression comma(R"(([,،]\p{P}*\s+|[，、]|\p{Han}{3} +(?=\p{Han}{3}$))(\p{Han}{3})?$)");
    const QString before = Span{std::max(0, place - 8), place}.of(text);
    const bool spaced = before.back().isSpace() || isUnspaced(before.back());
    if (before.contains(colon) || (spaced && endsWithStop(before)))
        return Colon;
    const QRegularExpressionMatch match =
        comma.match(before + (before.back() == ' ' && isUnspaced(text[place]) ? text.mid(place, 3) : ""));
    return match.hasMatch() && match.capturedEnd(1) == before.size() ? Comma : spaced ? Space : InWord;
}

/// The best place to cut within `range`, weighing clearness against distance from `ideal`; −1 if no word starts there.
int bestPhraseEnd(const QString& text, int partStart, Span range, int ideal, const WordLists& words) {
    int best = -1;
    double bestValue = -100;
    const QString stretch = text.mid(partStart, range.end - partStart + 16);
    for (const Span word : findWords(stretch)) {
        const int place = partStart + word.start;
        if (place <= partStart || place < range.start || place > range.end)
            continue;
        const QString next = word.of(stretch);
        const double linking = words.conjunctions.contains(next) ? 1.5 : words.prepositions.contains(next) ? 0.5 : 0;
        const double value = static_cast<double>(phraseEndAt(text, place)) + linking -
                             2.0 * std::abs(place - ideal) / (ideal - partStart);
        if (value > bestValue) {
            bestValue = value;
            best = place;
        }
    }
    return best;
}

} // namespace

std::vector<Span> findClauses(const QString& sentence) {
    std::vector<Span> clauses{spanOf(sentence)};
    for (const Span word : findWords(sentence))
        if (word.start > 0 && hasLetterOrDigit(word.of(sentence)) && phraseEndAt(sentence, word.start) >= Comma)
            clauses.push_back({word.start, std::exchange(clauses.back().end, word.start)});
    return clauses;
}

std::vector<Span> splitAtPhraseEnds(const QString& sentence, int maxLength, const QString& language) {
    maxLength = std::max(maxLength, 2);
    std::vector<Span> parts{spanOf(sentence)};
    while (parts.back().length() > maxLength) {
        const Span rest = parts.back();
        const int count = (rest.length() + maxLength - 1) / maxLength;
        const int limit = rest.start + maxLength;
        int cut = bestPhraseEnd(sentence, rest.start, {rest.start + maxLength / 4, limit},
                                rest.start + rest.length() / count, WordLists::of(language));
        if (cut < 0)
            cut = sentence[limit].isLowSurrogate() ? limit - 1 : limit;
        parts.push_back({cut, std::exchange(parts.back().end, cut)});
    }
    return parts;
}

std::vector<Span> splitInTwo(const QString& sentence, const QString& language) {
    const Span all = spanOf(sentence);
    int lastLetter = all.end - 1;
    while (lastLetter > 0 && !sentence[lastLetter].isLetterOrNumber())
        --lastLetter;
    const int cut =
        lastLetter <= 0 ? -1 : bestPhraseEnd(sentence, 0, {0, lastLetter}, all.end / 2, WordLists::of(language));
    return cut < 0 ? std::vector{all} : std::vector<Span>{{0, cut}, {cut, all.end}};
}

} // namespace beamscope
