#include "core/text/wrapping.h"

#include "core/text/matching.h"
#include "core/text/sentences.h"
#include "core/text/word_lists.h"

#include <algorithm>
#include <span>

namespace beamscope {
namespace {

constexpr int kNarrowestWrap = 12;
constexpr int kWidestWrap = 160;
/// Lines of this width that run on are prose even without a full stop. Narrower ones are more often a list.
constexpr int kProseWidth = 32;
/// How many lines to either side tell the width of the column.
constexpr int kNearLines = 3;
/// How much of the column a wrapped line fills with the next word. It is less than all where letters differ in width.
constexpr double kFullShare = 0.75;

struct LineShape {
    QString text; ///< empty for what is no prose: a blank line, heading, table row, tag or assignment
    int width = 0;
    qsizetype quoteMarks = 0;
    bool marked = false;
    bool softEnd = false; ///< it ends in a line end that wrapping makes, not one that a word processor uses for breaks

    QString firstWord() const { return isUnspaced(text.front()) ? text.left(1) : text.section(' ', 0, 0); }
};

LineShape shapeOf(const QString& text, const Line& line) {
    static const QRegularExpression notProse(R"(\t|\S {3,}\S|(^|\s)\|\s|^<|>$|^\P{L}*$|^[\w.-]+ ?=|[{}]$)");
    const QString prefix = Span{line.span.start, line.content.start}.of(text);
    const QString content = line.content.of(text);
    if (prefix.contains('#') || content.contains(notProse))
        return {};
    return {content, columnAfter(prefix + content), prefix.count('>'), line.marked,
            line.span.end < text.size() && QStringView(u"\r\n").contains(text[line.span.end])};
}

/// Whether wrapping could have made the break after line i: the next word had no room, and begins nothing new.
bool couldBeWrap(const std::vector<LineShape>& lines, int i, const WordLists& words) {
    const LineShape& line = lines[i];
    const LineShape& next = lines[i + 1];
    if (line.width < kNarrowestWrap || !line.softEnd || next.text.isEmpty() || next.marked ||
        next.quoteMarks != line.quoteMarks || (words.openers.contains(next.firstWord()) && !endsWithStop(line.text)))
        return false;
    int column = 0;
    for (const int direction : {-1, 1})
        for (int k = i; k >= 0 && k < lines.size() && std::abs(k - i) <= kNearLines && lines[k].width > 0;
             k += direction)
            column = std::max(column, lines[k].width);
    return columnAfter(next.firstWord(), line.width + 1) > (isUnspaced(line.text.back()) ? 1 : kFullShare) * column;
}

/// Whether a line breaks off in mid-sentence.
bool runsOn(const LineShape& line, const LineShape& next, const WordLists& words) {
    const QString last = line.text.section(' ', -1).toLower();
    if (words.leadingWords.contains(last) || words.prepositions.contains(last) || words.conjunctions.contains(last))
        return true;
    // An address begins in lower case wherever it stands.
    static const QRegularExpression lowerCaseWord(R"(^(?!\p{Lu})[\p{L}\p{N}][^@/]*$)");
    return !endsWithStop(line.text) && !line.text.endsWith(':') && next.firstWord().contains(lowerCaseWord);
}

/// Whether lines whose breaks could all be wraps read as one paragraph.
bool isParagraph(std::span<const LineShape> lines, const WordLists& words) {
    std::size_t broken = 0;
    for (std::size_t i = 0; i + 1 < lines.size(); ++i)
        broken += runsOn(lines[i], lines[i + 1], words) ? 1 : 0;
    const bool begins = !lines.front().text.front().isLower();
    const bool ends =
        std::ranges::any_of(lines, [](const LineShape& line) { return std::ranges::any_of(line.text, isStop); });
    return 3 * broken >= lines.size() - 1 &&
           (ends ? begins || lines.size() > 2 : begins && lines.front().width >= kProseWidth);
}

} // namespace

std::vector<bool> findWraps(const QString& text, const std::vector<Line>& lines, const QString& language) {
    const WordLists& words = WordLists::of(language);
    std::vector<LineShape> shapes;
    for (const bool sole : findSoleLines(text, lines, language))
        shapes.push_back(sole ? LineShape() : shapeOf(text, lines[shapes.size()]));
    std::vector<bool> wraps(lines.size(), false);
    for (int first = 0, last = 0; first < lines.size(); first = ++last) {
        while (last + 1 < lines.size() && couldBeWrap(shapes, last, words))
            ++last;
        if (last > first && isParagraph(std::span(shapes).subspan(first, last - first + 1), words))
            std::fill(wraps.begin() + first, wraps.begin() + last, true);
    }
    return wraps;
}

std::vector<bool> findSoleLines(const QString& text, const std::vector<Line>& lines, const QString& language) {
    std::vector<bool> sole;
    for (const Line& line : lines) {
        const auto endsSentence = [&] {
            const QString last = line.content.of(text).section(' ', -2);
            return endsWithStop(last) && findSentences("Aa " + last + " Aa", {}, language).back().length() == 2;
        };
        sole.push_back(!mayBeWrapped(line.span.of(text)) || ((sole.empty() || sole.back()) && endsSentence()));
    }
    return sole;
}

bool mayBeWrapped(QStringView line) {
    return line.size() <= kWidestWrap && !line.trimmed().isEmpty();
}

Rewrite unwrapped(const QString& lines, const QString& language) {
    static const QRegularExpression lineBreak(R"((?<=\S)\h*+[\r\n][\s>]*+(?=\S))");
    static const QRegularExpression brokenWord(R"((?:^|[\s("“])(\p{L}++)-$)");
    static const QRegularExpression address(R"([@/]|\.\p{L})");
    std::vector<Replacement> joins;
    for (const QRegularExpressionMatch& match : lineBreak.globalMatch(lines)) {
        const Span gap = spanOf(match);
        const QString before = Span{std::max(0, gap.start - kWidestWrap), gap.start}.of(lines);
        // A hyphen stays in an address, a number and a compound, so it goes only from a plain word.
        const QString stem = brokenWord.match(before).captured(1).toLower();
        if (!stem.isEmpty() && lines[gap.end].isLower() &&
            !lines.mid(gap.end, kWidestWrap).section(' ', 0, 0).contains(address) &&
            !WordLists::of(language).compoundStarts.contains(stem))
            joins.push_back({{gap.start - 1, gap.end}, {}});
        else if (before.back() == QChar::SoftHyphen || (before.endsWith('-') && !before.endsWith(" -")))
            joins.push_back({gap, {}});
        else
            joins.push_back({gap, isUnspaced(before.back()) && isUnspaced(lines[gap.end]) ? "" : " "});
    }
    return {lines, std::move(joins)};
}

} // namespace beamscope
