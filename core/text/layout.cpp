#include "core/text/layout.h"

#include "core/text/kept_spans.h"
#include "core/text/rewrite.h"
#include "core/text/sentences.h"
#include "core/text/wrapping.h"

#include <QRegularExpression>

#include <algorithm>

namespace beamscope {
namespace {

/// No sentence is this long; the limit keeps the work on any one segment small.
constexpr int kLongestSegment = 4000;

bool hasLetter(QStringView text) {
    return std::ranges::any_of(text.toUcs4(), [](char32_t point) { return QChar::isLetter(point); });
}

/// The text with letters in place of whatever could be taken for a stop or a space inside an address, tag or code.
QString shielded(QString text) {
    for (const KeptSpan& kept : findKeptSpans(text))
        if (!kept.ornament || text[kept.span.start] == '<')
            for (int i = kept.span.start; i < kept.span.end; ++i)
                if (text[i].isSpace() || QStringView(u".!?|").contains(text[i]))
                    text[i] = '_';
    return text;
}

/// The sentences of one paragraph. Table cells and block tags part them too, and so does an emoji before a capital.
std::vector<Span> paragraphSegments(const QString& paragraph) {
    static const QRegularExpression divider(
        R"(\t|(?<![.!?\s]) {3,}+|(?<!\S)\|(?!\S)|</?(?i:p|div|br|hr|li|ul|ol|h[1-6]|t[dhr]|table|title|option)\b[^<>]{0,1000}>)"
        R"(|(?<=[\x{2600}-\x{27BF}\x{1F000}-\x{1FAFF}\x{FE0F}]) (?=\p{Lu})|(?<=\p{Han}) ++(?=\p{Han}{4}))"
        R"(|(?<=[～\x{2600}-\x{27BF}\x{1F000}-\x{1FAFF}]|[*^]\))(?=\p{Han}{4})|\z)");
    const QString text = shielded(paragraph);
    std::vector<Span> spans;
    int start = 0;
    for (const QRegularExpressionMatch& match : divider.globalMatch(text)) {
        const QString cell = text.mid(start, match.capturedStart() - start);
        for (const Span sentence : findSentences(cell))
            for (const Span part : splitAtPhraseEnds(sentence.of(cell), kLongestSegment))
                spans.push_back(part.moved(start + sentence.start));
        start = static_cast<int>(match.capturedEnd());
    }
    return spans;
}

/// What takes the place of a line break inside a paragraph.
Replacement unwrapping(const QString& text, Span gap) {
    static const QRegularExpression compound(R"((?i)\b(well|self|non|ex|half|all|long|short|high|low|so|cross)-$)");
    const QChar last = text[gap.start - 1];
    if (last == '-' && gap.start > 1 && text[gap.start - 2].isLetter()) {
        const bool brokenWord = text[gap.end].isLower() && !text.mid(gap.start - 8, 8).contains(compound);
        return {{gap.start - (brokenWord ? 1 : 0), gap.end}, {}};
    }
    return {gap, isUnspaced(last) && isUnspaced(text[gap.end]) ? "" : " "};
}

} // namespace

Segment segmentAt(const QString& text, Span span) {
    static const QRegularExpression lineBreak(R"(\s*\n[\s>]*)");
    const QString written = span.of(text);
    std::vector<Replacement> joins;
    for (const QRegularExpressionMatch& match : lineBreak.globalMatch(written))
        if (match.capturedStart() > 0 && match.capturedEnd() < written.size())
            joins.push_back(
                unwrapping(written, {static_cast<int>(match.capturedStart()), static_cast<int>(match.capturedEnd())}));
    Segment segment{span, Rewrite(written, joins).text()};
    for (const KeptSpan& kept : findKeptSpans(segment.source))
        segment.codes.push_back(
            {kept.span, kept.ornament ? InlineCode::Kind::Standalone : InlineCode::Kind::Placeholder});
    return segment;
}

Layout splitParagraph(const QString& paragraph, const std::vector<InlineCode>& codes, const QString& /*language*/) {
    QString hidden = paragraph;
    for (const InlineCode& code : codes)
        std::fill_n(hidden.begin() + code.span.start, code.span.length(), ')');
    Layout layout;
    int used = 0;
    for (const Span span : paragraphSegments(hidden)) {
        if (!hasLetter(span.of(hidden)))
            continue;
        Segment segment{span, span.of(paragraph), segmentAt(hidden, span).codes, Span{used, span.start}.of(paragraph)};
        for (const InlineCode& code : codes)
            if (span.contains(code.span.start))
                segment.codes.push_back({code.span.moved(-span.start), code.kind});
        std::ranges::sort(segment.codes, {}, [](const InlineCode& code) { return code.span.start; });
        layout.segments.push_back(std::move(segment));
        used = span.end;
    }
    layout.tail = paragraph.mid(used);
    return layout;
}

Layout findLayout(const QString& text, const LayoutOptions& options) {
    const LineBreaks breaks = options.breaks;
    const std::vector<Line> lines = findLines(text);
    const std::vector<bool> wrapped =
        breaks == LineBreaks::Auto ? findWraps(text, lines) : std::vector(lines.size(), false);
    Layout layout;
    int copied = 0;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        const int start = lines[i].content.start;
        std::vector<Replacement> joins;
        for (; wrapped[i]; ++i) {
            joins.push_back(unwrapping(text, {lines[i].content.end, lines[i + 1].content.start}));
            joins.back().span = joins.back().span.moved(-start);
        }
        if (lines[i].content.end == start)
            continue;
        const Rewrite paragraph(text.mid(start, lines[i].content.end - start), std::move(joins));
        layout.tail += QStringView(text).sliced(copied, start - copied);
        copied = lines[i].content.end;
        int used = 0;
        for (const Span span : paragraphSegments(paragraph.text())) {
            const QString source = span.of(paragraph.text());
            if (!hasLetter(source))
                continue;
            layout.segments.push_back({paragraph.backward(span).moved(start), source,
                                       segmentAt(source, spanOf(source)).codes,
                                       std::exchange(layout.tail, {}) + Span{used, span.start}.of(paragraph.text())});
            used = span.end;
        }
        layout.tail += QStringView(paragraph.text()).sliced(used);
    }
    layout.tail += QStringView(text).sliced(copied);
    return layout;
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
    const int size = static_cast<int>(text.size());
    const auto lineStart = [&](int at) { return at == 0 ? 0 : static_cast<int>(text.lastIndexOf('\n', at - 1)) + 1; };
    const auto lineEnd = [&](int at) {
        const int end = static_cast<int>(text.indexOf('\n', at));
        return end < 0 ? size : end;
    };
    Span block{lineStart(span.start), lineEnd(span.end)};
    while (block.start > 0) {
        const int start = lineStart(block.start - 1);
        if (!mayBeWrapped(QStringView(text).sliced(start, block.start - 1 - start)))
            break;
        block.start = start;
    }
    while (block.end < size) {
        const int end = lineEnd(block.end + 1);
        if (!mayBeWrapped(QStringView(text).sliced(block.end + 1, end - block.end - 1)))
            break;
        block.end = end;
    }
    const QStringView whole(text);
    if (whole.sliced(block.start, block.length()).contains(u"```"))
        return {0, size};
    bool fenced = false;
    for (qsizetype at = whole.indexOf(u"```"); at >= 0 && at < block.start; at = whole.indexOf(u"```", at)) {
        const int start = lineStart(static_cast<int>(at));
        at = lineEnd(static_cast<int>(at));
        fenced = fenced != isFence(whole.sliced(start, at - start));
    }
    return fenced ? Span{0, size} : block;
}

} // namespace beamscope
