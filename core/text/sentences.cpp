#include "core/text/sentences.h"

#include "core/text/inline_codes.h"
#include "core/text/language.h"
#include "core/text/matching.h"
#include "core/text/word_lists.h"

#include <unicode/uchar.h>

#include <algorithm>

namespace beamscope {
namespace {

/// How far the rules look to either side of a stop. It keeps their time linear in the text.
constexpr int kStopContext = 48;
/// What stands for the characters of codes while sentences are found, by their kind.
constexpr QStringView kCodeFillers = u"0\uFFFC()";
constexpr QChar kStandalone = kCodeFillers[1];

bool closes(QChar character) {
    const QChar::Category category = character.category();
    return category == QChar::Punctuation_Close || category == QChar::Punctuation_FinalQuote ||
           category == QChar::Other_Format || QStringView(u"\"'\uFFFC").contains(character);
}

/// The place after the stops at `start` and what closes with them.
int endOfStop(const QString& text, int start) {
    int end = start;
    while (end < text.size() && (isStop(text[end]) || closes(text[end])))
        ++end;
    // German closes a quotation with the marks that others open one with, and French after a space.
    static const QRegularExpression quote(R"(\G(?:[“‘«](?!\S)|\h»(?!\p{L})))");
    return end + static_cast<int>(quote.match(text.mid(end, 3)).capturedLength());
}

/// Whether the full stop after the last word of `before` ends a sentence, given the next word.
bool fullStopEnds(const QString& before, const QString& next, const WordLists& words) {
    static const QRegularExpression lastWords(R"((?:(\p{L}+)\s+)?((?:[\p{L}\p{N}'’]+\.)*[\p{L}\p{N}'’]+)$)",
                                              QRegularExpression::UseUnicodePropertiesOption);
    static const QRegularExpression initials(R"(^(\p{Lu}|(\p{L}{1,2}\.)+\p{L})$)");
    const QRegularExpressionMatch match = lastWords.match(before);
    const QString word = match.captured(2);
    const QString lower = word.toLower();
    if (words.beforeNumbers.contains(lower) && !next.isEmpty() && next.front().isDigit())
        return false;
    if (word.size() <= 3 && word.toInt() > 0 && words.beforeOrdinals.contains(match.captured(1).toLower()))
        return false;
    const bool opens = words.openers.contains(next) || words.pronouns.contains(next);
    if (words.titles.contains(lower))
        return opens && !lower.contains('.');
    return opens || !(words.abbreviations.contains(lower) || word.contains(initials));
}

/// Whether `marks`, the stops and what closes with them, end the sentence that began at `start`.
bool stopEnds(const QString& text, int start, Span marks, const WordLists& words) {
    static const QRegularExpression nextWord(R"(^[^\p{L}\p{N},;:.]*+([\p{L}\p{N}]*+(?:(?<!\p{L}\p{L})\.)?))");
    static const QRegularExpression runOn(R"((?:(?:^| )\p{Ll}{2,}+[.!?]|\x{FFFC})\p{Lu}\p{Ll}*+[ ,'’])");
    const QString before = Span{std::max(start, marks.start - kStopContext), marks.start}.of(text);
    const QString after = text.mid(marks.end, kStopContext);
    const QChar stop = text[marks.start];
    if (after.isEmpty() || !QStringView(u".!?…").contains(stop))
        return true;
    const QString next = nextWord.match(after).captured(1);
    if (!after.front().isSpace()) // the space is often lost from pasted text: "It sank.[1]The crew swam."
        return isUnspaced(after.front())
                   ? stop == '!' || stop == '?'
                   : (before.section(' ', -1) + marks.of(text) + after.left(next.size() + 1)).contains(runOn);
    if (next.isEmpty() || next == ".")
        return QStringView(after).trimmed().isEmpty() || !QStringView(u",;:.").contains(after.trimmed().front());
    const bool quoted = text[marks.end - 1] != stop && text[marks.end - 1].isPunct();
    // Only someone who writes no capitals goes on in lower case, and not after a quotation or an ellipsis.
    if (next == next.toLower() && next.front().isLower() &&
        (!text[start].isLower() || marks.length() > 1 || stop == u'…'))
        return false;
    if (stop == '.')
        return fullStopEnds(before, next, words);
    // A quoted question or cry is often followed by its speaker.
    return !quoted || words.openers.contains(next) || !after.trimmed().front().isLetter();
}

/// People end a sentence with an emoji as they do with a stop. After a single word it is more often the verb.
bool emojiEnds(const QString& text, int start, int end) {
    return end + 1 < text.size() && text[end] == ' ' && text[end + 1].isUpper() &&
           QStringView(text).sliced(start, end - start).count(' ') >= 2;
}

} // namespace

bool isStop(QChar character) {
    return character == u'…' || u_hasBinaryProperty(character.unicode(), UCHAR_S_TERM) != 0;
}

bool endsWithStop(QStringView text) {
    static const QRegularExpression footnotes(R"((\[\w+\])+$)");
    const QString end = text.right(kStopContext).toString().remove(footnotes);
    const auto last = std::find_if(end.rbegin(), end.rend(), [](QChar c) { return isStop(c) || c.isLetterOrNumber(); });
    return last != end.rend() && isStop(*last);
}

std::vector<Span> findSentences(const QString& paragraph, const std::vector<InlineCode>& codes,
                                const QString& language) {
    QString text = paragraph;
    for (const InlineCode& code : codes)
        std::fill_n(text.begin() + code.span.start, code.span.length(), kCodeFillers[static_cast<int>(code.kind)]);
    const WordLists& words = WordLists::of(language);
    std::vector<Span> sentences;
    Span rest = trimmed(text, spanOf(text));
    bool hasLetter = false;
    for (int at = rest.start; at < rest.end; ++at) {
        hasLetter = hasLetter || paragraph[at].isLetter();
        const bool emoji = text[at] == kStandalone && (paragraph[at].isSurrogate() || paragraph[at].isSymbol()) &&
                           paragraph[at] != '<';
        if (!hasLetter || !(emoji || isStop(text[at])))
            continue;
        const Span marks{at, endOfStop(text, at)};
        if (emoji ? emojiEnds(text, rest.start, marks.end) : stopEnds(text, rest.start, marks, words)) {
            sentences.push_back({rest.start, marks.end});
            rest = trimmed(text, {marks.end, rest.end});
            hasLetter = false;
        }
        at = emoji && hasLetter ? at : marks.end - 1;
    }
    if (rest.length() > 0)
        sentences.push_back(rest);
    return sentences;
}

std::vector<Span> findSentences(const QString& paragraph, const QString& language) {
    return findSentences(paragraph, findCodes(paragraph), language);
}

} // namespace beamscope
