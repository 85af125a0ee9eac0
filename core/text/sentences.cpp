#include "core/text/sentences.h"

#include "core/text/words.h"

#include <QRegularExpression>
#include <QSet>

#include <algorithm>

namespace beamscope {
namespace {

/// How far the rules look to either side of a stop. It keeps their time linear in the text.
constexpr int kStopContext = 48;

QSet<QString> wordSet(const char* words) {
    const QStringList list = QString::fromUtf8(words).split(' ');
    return {list.begin(), list.end()};
}

/// Abbreviations that something always follows.
const QSet<QString>& leadingAbbreviations() {
    static const QSet<QString> words = wordSet(
        "mr mrs ms mx dr drs prof messrs mme mlle hr fr rev hon gen col capt lt sgt cpl maj adm cmdr gov sen rep pres "
        "supt insp det mt ft vs v e.g i.e cf viz approx ca incl excl esp resp z.b d.h u.a bzw ggf vgl evtl sog inkl dl "
        "dna");
    return words;
}

/// Abbreviations that are also words, or may end a sentence, but not before a number.
const QSet<QString>& numberAbbreviations() {
    static const QSet<QString> words = wordSet(
        "no nos nr art sec ch chap fig figs eq tab vol p pp para op tel ext ref abs abb jan feb mar apr jun jul "
        "aug sep sept oct nov dec mon tue wed thu fri sat sun max min est");
    return words;
}

/// Abbreviations that may or may not end a sentence.
const QSet<QString>& trailingAbbreviations() {
    static const QSet<QString> words = wordSet("etc inc ltd co corp bros jr sr st ave blvd rd dept univ assn al ph.d "
                                               "misc lb lbs oz hrs usw str mio mrd calif fla");
    return words;
}

/// Words that are capitalised only where a sentence begins.
const QSet<QString>& sentenceOpeners() {
    static const QSet<QString> words = wordSet(
        "The A An I It He She We They You This That These Those There Then But And So Yet However In On At If When "
        "While After Before As For What Who Why How Where His Her Its Our Their My Your Some Many Most Now No Not "
        "Please Der Die Das Ein Eine Er Sie Es Wir Ich Aber Dann Le La Les Il Elle Nous Je Mais");
    return words;
}

bool ordinalFollows(const QString& word) {
    static const QSet<QString> words =
        wordSet("der die das dem den des im zum zur vom beim ins seinem ihrem seinen ihren am");
    return words.contains(word.toLower());
}

/// Whether a full stop after `before` ends the sentence, given the next word. Both are short excerpts.
bool fullStopEnds(const QString& before, const QString& next, bool beganInLowerCase) {
    static const QRegularExpression lastWords(R"((?:(\p{L}+)\s+)?((?:[\p{L}\p{N}'’]+\.)*[\p{L}\p{N}'’]+)$)");
    static const QRegularExpression initials(R"(^(\p{Lu}|(\p{L}{1,2}\.)+\p{L})$)");
    static const QRegularExpression smallNumber(R"(^\d{1,3}$)");
    const QRegularExpressionMatch match = lastWords.match(before);
    const QString word = match.captured(2);
    const QString lower = word.toLower();

    if (leadingAbbreviations().contains(lower) && !sentenceOpeners().contains(next))
        return false;
    if (numberAbbreviations().contains(lower) && !next.isEmpty() && next.front().isDigit())
        return false;
    if (word.contains(smallNumber) && ordinalFollows(match.captured(1)))
        return false;
    if (lower.contains('.') && leadingAbbreviations().contains(lower))
        return false;
    if (trailingAbbreviations().contains(lower) || word.contains(initials))
        return sentenceOpeners().contains(next);
    if (!next.isEmpty() && next.front().isLower() && next == next.toLower())
        return (beganInLowerCase || word.size() > 5) && !numberAbbreviations().contains(lower);
    return true;
}

bool stopEnds(const QString& text, int sentenceStart, const QRegularExpressionMatch& stop) {
    static const QRegularExpression wideStop("[。！？｡।؟]");
    static const QRegularExpression nextWord(R"(^\s*["'“‘«„(\[¿¡]*([\p{L}\p{N}]*)(\.?))");
    const int start = static_cast<int>(stop.capturedStart());
    const int from = std::max(sentenceStart, start - kStopContext);
    const QString before = text.mid(from, start - from);
    const QString after = text.mid(stop.capturedEnd(), kStopContext);
    const QString marks = stop.captured(1);
    if (after.isEmpty() || marks.contains(wideStop))
        return true;
    // The space is often lost from pasted text: "It sank.[1]The crew swam."
    static const QRegularExpression unspacedStart(R"(^\p{Lu}\p{Ll}*+[ ,'’])");
    static const QRegularExpression wordEnd(R"((^| )\p{Ll}{2,}$)");
    const bool runOn = after.contains(unspacedStart) && (stop.captured().endsWith(']') || before.contains(wordEnd));
    if (!after.front().isSpace() && !runOn)
        return after.front().script() == QChar::Script_Han && !marks.contains('.') && !marks.contains(u'…');
    if (from == sentenceStart && std::ranges::none_of(before, [](QChar c) { return c.isLetter() || c.isSurrogate(); }))
        return false;

    const QRegularExpressionMatch following = nextWord.match(after);
    const bool initial = following.capturedLength(1) == 1 && following.capturedLength(2) == 1;
    const QString next = following.captured(1) + (initial ? "." : "");
    const bool lowerNext = !next.isEmpty() && next.front().isLower();
    const bool closed = stop.capturedLength(2) > 0;
    const bool beganInLowerCase = text[sentenceStart].isLower();
    if (next.isEmpty() && QStringView(u",;:.").contains(after.trimmed().left(1)))
        return false;
    static const QRegularExpression speaker(
        R"(^\s+(I|(\p{Lu}\p{Ll}+\.? ){0,2}\p{Lu}\p{Ll}+) (said|says?|asked|asks?|shouted|cried|replied|whispered|called))"
        R"(( \w+)?(\.|,(?!\s*["“])))");
    if (closed && marks != "." && after.contains(speaker))
        return false;
    if (marks == ".")
        return !(closed && lowerNext) && fullStopEnds(before, next, beganInLowerCase);
    return !lowerNext || (beganInLowerCase && !closed && !marks.contains('.') && !marks.contains(u'…'));
}

Span withoutSpace(const QString& text, Span span) {
    while (span.start < span.end && text[span.start].isSpace())
        ++span.start;
    while (span.start < span.end && text[span.end - 1].isSpace())
        --span.end;
    return span;
}

/// How clearly a phrase ends between two stretches of text, from 0 (inside a word) to 7.
double phraseEndStrength(const QString& before, const QString& after) {
    static const QRegularExpression strong(R"(([;:.!?]["'”’)]*\s+|[；：。！？]|\D\s[-–—]+\s+|—)$)");
    static const QRegularExpression comma(R"((,["'”’)]*\s+|[，、])$)");
    static const QRegularExpression link(
        R"(^(and|but|or|so|because|while|when|although|which|who|that|where|if|und|aber|oder|weil|et|mais)\s+)"
        R"(((the|an?|i|we|you|he|she|it|they|there|then|this)\s)?)",
        QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression preposition(R"(^(in|on|at|with|for|from|by|after|before|over|into|to)\s)");
    if (before.contains(strong))
        return 7;
    const bool spaced = before.back().isSpace();
    const QRegularExpressionMatch linked = link.match(after);
    const double linking = spaced && linked.hasMatch() ? (linked.capturedLength(2) > 0 ? 2 : 1) : 0;
    if (before.contains(comma))
        return 4.5 + linking;
    if (spaced)
        return 2 + (after.contains(preposition) ? 0.5 : linking);
    return after.front().script() == QChar::Script_Han ? 1.5 : 0;
}

/// The best place to cut within `range`, weighing clearness against distance from `ideal`; −1 if no word starts there.
int bestPhraseEnd(const QString& text, int partStart, Span range, int ideal) {
    int best = -1;
    double bestValue = -100;
    for (const Span word : findWords(text.mid(partStart, range.end - partStart + 1))) {
        const int place = partStart + word.start;
        if (place <= partStart || place < range.start || place > range.end)
            continue;
        const int from = std::max(partStart, place - 8);
        const double value = phraseEndStrength(text.mid(from, place - from), text.mid(place, 20)) -
                             2.0 * std::abs(place - ideal) / (ideal - partStart);
        if (value > bestValue) {
            bestValue = value;
            best = place;
        }
    }
    return best;
}

} // namespace

std::vector<Span> findSentences(const QString& paragraph) {
    static const QRegularExpression stops(
        R"(([.!?…。！？｡।؟]++)((?:["'”’»“)\]）」』》*_](?<![。！？]“)| »)*+))"
        R"((?:\[(?:\d[\d,– -]{0,11}|[a-z]|[a-z]+ needed|note \d+)\]|[⁰¹²³⁴-⁹†]|</\w+>)*+)");
    std::vector<Span> sentences;
    const int size = static_cast<int>(paragraph.size());
    int start = withoutSpace(paragraph, {0, size}).start;
    for (const QRegularExpressionMatch& stop : stops.globalMatch(paragraph)) {
        if (!stopEnds(paragraph, start, stop))
            continue;
        sentences.push_back({start, static_cast<int>(stop.capturedEnd())});
        for (start = sentences.back().end; start < size && paragraph[start].isSpace();)
            ++start;
    }
    if (const Span rest = withoutSpace(paragraph, {start, size}); rest.length() > 0)
        sentences.push_back(rest);
    return sentences;
}

bool opensSentence(const QString& word) {
    return word != u"I" && sentenceOpeners().contains(word);
}

std::vector<Span> findClauses(const QString& sentence) {
    static const QRegularExpression end(R"(([,;:!?]|\p{Ll}{3}\.)["'”’)]*+\s++|(?<!\d)\s[-–—]\s++|[，；：]|\z)");
    std::vector<Span> clauses;
    for (const QRegularExpressionMatch& match : end.globalMatch(sentence))
        if (const int start = clauses.empty() ? 0 : clauses.back().end; match.capturedEnd() > start)
            clauses.push_back({start, static_cast<int>(match.capturedEnd())});
    return clauses;
}

std::vector<Span> splitAtPhraseEnds(const QString& sentence, int maxLength) {
    maxLength = std::max(maxLength, 2);
    std::vector<Span> parts;
    Span rest = withoutSpace(sentence, {0, static_cast<int>(sentence.size())});
    while (rest.length() > maxLength) {
        const int count = (rest.length() + maxLength - 1) / maxLength;
        const int limit = rest.start + maxLength;
        int cut = bestPhraseEnd(sentence, rest.start, {rest.start + maxLength / 4, limit},
                                rest.start + rest.length() / count);
        if (cut < 0)
            cut = sentence[limit].isLowSurrogate() ? limit - 1 : limit;
        parts.push_back(withoutSpace(sentence, {rest.start, cut}));
        for (rest.start = cut; sentence[rest.start].isSpace();)
            ++rest.start;
    }
    if (rest.length() > 0)
        parts.push_back(rest);
    return parts;
}

std::vector<Span> splitInTwo(const QString& sentence) {
    const Span all = withoutSpace(sentence, {0, static_cast<int>(sentence.size())});
    int lastLetter = all.end - 1;
    while (lastLetter > all.start && !sentence[lastLetter].isLetterOrNumber())
        --lastLetter;
    const int cut = lastLetter <= all.start
                        ? -1
                        : bestPhraseEnd(sentence, all.start, {all.start, lastLetter}, all.start + all.length() / 2);
    if (cut < 0)
        return {all};
    return {withoutSpace(sentence, {all.start, cut}), {cut, all.end}};
}

} // namespace beamscope
