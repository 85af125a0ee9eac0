#include "core/text/layout.h"

#include "core/text/icu_message.h"
#include "core/text/inline_codes.h"
#include "core/text/matching.h"
#include "core/text/page_turns.h"
#include "core/text/phrases.h"
#include "core/text/sentences.h"
#include "core/text/wrapping.h"

#include <algorithm>

namespace beamscope {
namespace {

/// No sentence is this long; the limit keeps the work on any one segment small.
constexpr int kLongestSegment = 4000;

bool hasLetter(QStringView text) {
    return std::ranges::any_of(text.toUcs4(), [](char32_t point) { return QChar::isLetter(point); });
}

/// What is not prose in a message such as {count, plural, one {# file} other {# files}}, if the paragraph is one.
std::vector<InlineCode> messageSyntax(const QString& paragraph) {
    std::vector<InlineCode> codes;
    int start = 0;
    for (const Span text : findMessageTexts(paragraph)) {
        codes.push_back({{std::exchange(start, text.end), text.start}, InlineCode::Kind::Standalone});
        for (int at = text.start; at < text.end; ++at)
            if (paragraph[at] == '#')
                codes.push_back({{at, at + 1}});
    }
    if (!codes.empty())
        codes.push_back({{start, static_cast<int>(paragraph.size())}, InlineCode::Kind::Standalone});
    std::erase_if(codes, [](const InlineCode& code) { return code.span.length() == 0; });
    return codes;
}

/// The stretches of a paragraph that no sentence reaches out of: the cells of a table, and what block tags part.
std::vector<Span> findCells(const QString& paragraph, const std::vector<InlineCode>& codes) {
    static const QRegularExpression divider(R"(\t|(?<![.!?\s]) {3,}+|(?<!\S)\|(?!\S)|\x{FFFC}++|\z)");
    static const QRegularExpression breaking(
        R"(^([{}]|\\[nrt]|</?(?i:p|div|br|hr|li|ul|ol|h[1-6]|t[dhr]|table|title|option)\b))");
    QString text = blanked(paragraph, codes, '_');
    for (const InlineCode& code : codes)
        if (code.kind != InlineCode::Kind::Placeholder && code.span.of(paragraph).contains(breaking))
            std::fill_n(text.begin() + code.span.start, code.span.length(), QChar::ObjectReplacementCharacter);
    std::vector<Span> cells;
    int start = 0;
    for (const QRegularExpressionMatch& match : divider.globalMatch(text))
        cells.push_back({std::exchange(start, spanOf(match).end), spanOf(match).start});
    return cells;
}

/// How the lines first..last are wrapped, if they are several.
Wrap wrapOf(const QString& text, const std::vector<Line>& lines, std::size_t first, std::size_t last) {
    if (first == last)
        return {};
    Wrap wrap{0, Span{lines[first].span.end, lines[first + 1].content.start}.of(text)};
    for (std::size_t i = first; i <= last; ++i)
        wrap.width = std::max(wrap.width, columnAfter(Span{lines[i].span.start, lines[i].content.end}.of(text)));
    return wrap;
}

Layout layoutOfLines(const QString& text, const LayoutOptions& options) {
    const std::vector<Line> lines = findLines(text);
    const std::vector<bool> wrapped = options.breaks == LineBreaks::Auto ? findWraps(text, lines, options.language)
                                                                         : std::vector(lines.size(), false);
    Layout layout;
    int copied = 0;
    for (std::size_t first = 0, last = 0; first < lines.size(); first = ++last) {
        while (wrapped[last])
            ++last;
        const Span content{lines[first].content.start, lines[last].content.end};
        if (content.length() == 0)
            continue;
        layout.tail += Span{std::exchange(copied, content.end), content.start}.of(text);
        const Rewrite paragraph = unwrapped(content.of(text), options.language);
        const Wrap wrap = wrapOf(text, lines, first, last);
        Layout own = splitParagraph(paragraph.text(), {}, options.language);
        for (Segment& segment : own.segments) {
            segment.span = paragraph.backward(segment.span).moved(content.start);
            segment.gap.prepend(std::exchange(layout.tail, {}));
            segment.wrap = wrap;
            layout.segments.push_back(std::move(segment));
        }
        layout.tail += own.tail;
    }
    layout.tail += QStringView(text).sliced(copied);
    return layout;
}

Span lineAround(const QString& text, int position) {
    const auto end = static_cast<int>(text.indexOf('\n', position));
    return {position == 0 ? 0 : static_cast<int>(text.lastIndexOf('\n', position - 1)) + 1,
            end < 0 ? static_cast<int>(text.size()) : end};
}

} // namespace

Layout splitParagraph(const QString& paragraph, const std::vector<InlineCode>& known, const QString& language) {
    const std::vector<InlineCode> codes = findCodes(paragraph, known.empty() ? messageSyntax(paragraph) : known);
    const QString solid = blanked(paragraph, codes, '0'); // in which no phrase ends within a code
    Layout layout;
    int used = 0;
    for (const Span cell : findCells(paragraph, codes)) {
        for (const Span found : findSentences(cell.of(paragraph), codesWithin(codes, cell), language)) {
            const Span sentence = found.moved(cell.start);
            for (const Span part : splitAtPhraseEnds(sentence.of(solid), kLongestSegment, language)) {
                const Span span = trimmed(paragraph, part.moved(sentence.start));
                if (hasLetter(span.of(solid)))
                    layout.segments.push_back({span, span.of(paragraph), codesWithin(codes, span),
                                               Span{std::exchange(used, span.end), span.start}.of(paragraph)});
            }
        }
    }
    layout.tail = paragraph.mid(used);
    return layout;
}

Layout findLayout(const QString& text, const LayoutOptions& options) {
    if (options.breaks == LineBreaks::Keep)
        return layoutOfLines(text, options);
    std::vector<Replacement> turns;
    for (const Span turn : findPageTurns(text, findLines(text)))
        if (turn.end < text.size())
            turns.push_back({turn, text[turn.start + 1] == '\n' && text[turn.start] == '\r' ? "\r\n" : "\n"});

    // The sentence is read whole, and what stood between its pages follows it as it is.
    const Rewrite joined(text, turns);
    Layout layout = layoutOfLines(joined.text(), options);
    for (Segment& segment : layout.segments)
        segment.span = joined.backward(segment.span);
    std::ranges::reverse(turns); // each goes to the front of its gap
    for (const Replacement& turn : turns) {
        const auto next = std::ranges::lower_bound(layout.segments, turn.span.end, {},
                                                   [](const Segment& one) { return one.span.start; });
        QString& gap = next == layout.segments.end() ? layout.tail : next->gap;
        gap.replace(0, std::ranges::find_if_not(gap, [](QChar c) { return c.isSpace(); }) - gap.begin(),
                    turn.span.of(text));
    }
    return layout;
}

int settledLength(const QString& text, const LayoutOptions& options) {
    const std::vector<Line> lines = findLines(text);
    const std::vector<bool> sole = findSoleLines(text, lines, options.language);
    const std::vector<Span> turns = findPageTurns(text, lines);
    for (std::size_t i = lines.size() - 1; i > 0; --i) {
        const int start = lines[i].span.start;
        const auto turn = std::ranges::lower_bound(turns, start, {}, &Span::end);
        const bool inTurn = turn != turns.end() && turn->start < start;
        if (!lines[i - 1].fenced && (options.breaks == LineBreaks::Keep || (sole[i - 1] && !inTurn)))
            return start;
    }
    return 0;
}

Segment segmentAt(const QString& text, Span span, const QString& language) {
    const QString source = unwrapped(span.of(text), language).text();
    return {span, source, findCodes(source)};
}

Span spanInText(const QString& text, const Segment& segment, Span span) {
    if (segment.span.length() == segment.source.size())
        return span.moved(segment.span.start);
    // Unwrapping only drops characters and turns line ends into spaces.
    Span found{segment.span.start, segment.span.start};
    for (int i = 0; i < span.end; ++i) {
        const QChar wanted = segment.source[i];
        while (found.end + 1 < segment.span.end && text[found.end] != wanted &&
               !(wanted == ' ' && text[found.end].isSpace()))
            ++found.end;
        if (i == span.start)
            found.start = found.end;
        ++found.end;
    }
    return span.length() == 0 ? Span{found.end, found.end} : found;
}

Span blockAround(const QString& text, Span span) {
    const auto mayWrapAt = [&text](int position) { return mayBeWrapped(lineAround(text, position).of(text)); };
    Span block;
    do {
        block = {lineAround(text, span.start).start, lineAround(text, span.end).end};
        while (block.start > 0 && mayWrapAt(block.start - 1))
            block.start = lineAround(text, block.start - 1).start;
        while (block.end < text.size() && mayWrapAt(block.end + 1))
            block.end = lineAround(text, block.end + 1).end;
    } while ((span = withPageTurns(text, block)) != block);

    bool fenced = false;
    for (qsizetype at = QStringView(text).indexOf(u"```"); at >= 0 && at < block.end;) {
        const Span line = lineAround(text, static_cast<int>(at));
        fenced = at >= block.start || fenced != isFence(line.of(text));
        at = QStringView(text).indexOf(u"```", line.end);
    }
    return fenced ? spanOf(text) : block;
}

} // namespace beamscope
