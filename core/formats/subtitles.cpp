#include "core/formats/html_tags.h"
#include "core/formats/pass.h"
#include "core/formats/splice.h"

#include <QRegularExpression>

namespace beamscope {
namespace {

/// A sentence does not run on over a longer silence, nor over more cues.
constexpr double kLongestPause = 3; // seconds
constexpr int kMostCues = 6;

struct Cue {
    double start = 0; ///< seconds
    double end = 0;
    Span span; ///< of its text
    Inlines inlines;
};

double secondsOf(const QString& time) {
    double seconds = 0;
    for (QString part : time.split(':'))
        seconds = 60 * seconds + part.replace(',', '.').toDouble();
    return seconds;
}

/// SRT and WebVTT alike: a cue's text is the lines from its times to the next blank line.
std::vector<Cue> findCues(const QString& source) {
    static const QRegularExpression times(R"(^\s*+([\d:.,]++)\s*+-->\s*+([\d:.,]++))");
    static const QRegularExpression counter(R"(^\s*+\d++\s*+$)");
    const std::vector<Span> lines = lineSpans(source);
    const auto line = [&](std::size_t i) { return i < lines.size() ? lines[i].of(source) : QString(); };
    std::vector<Cue> cues;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        const QRegularExpressionMatch match = times.match(line(i));
        if (!match.hasMatch())
            continue;
        const std::size_t first = i + 1;
        while (!line(i + 1).trimmed().isEmpty() && !line(i + 1).contains(times) &&
               !(line(i + 1).contains(counter) && line(i + 2).contains(times)))
            ++i;
        if (i >= first)
            cues.push_back({secondsOf(match.captured(1)), secondsOf(match.captured(2)),
                            trimmed(source, {lines[first].start, lines[i].end})});
    }
    return cues;
}

Inlines cueInlines(const QString& text, bool webVtt) {
    // A dash, a name in capitals or a voice begins another speaker's words.
    static const QRegularExpression markup(
        R"((?<![ \t])[ \t]*+(\r\n?|\n)[ \t]*+(?=(?:<[^<>]*+>|\{[^{}]*+\})*+(?:[-–—♪\[(]|>>|&gt;&gt;|\p{Lu}[\p{Lu} .]{1,20}:)|<v[ .])|)"
        R"((?<![ \t])[ \t]*+(\r\n?|\n)[ \t]*+|)"
        R"(<(/?)([A-Za-z]++)[^<>\r\n]*+>|<[\d:.]++>|\{(?:\\|[A-Za-z]:)[^{}\r\n]*+\}|)"
        R"((?:(?<![^\r\n>}])|\G)(?:(?:[-–—]|>>|&gt;&gt;) *+|\p{Lu}[\p{Lu} .]{1,20}: (?=.*\p{Ll}))++)");
    Inlines inlines;
    int done = 0;
    const auto addWords = [&](int end) {
        const QString words = Span{done, end}.of(text);
        addText(inlines, webVtt ? unescapeHtml(words) : words);
    };
    for (const QRegularExpressionMatch& match : markup.globalMatch(text)) {
        addWords(spanOf(match).start);
        done = spanOf(match).end;
        const bool afterSound = spanOf(match).start > 0 && QStringView(u"])♪").contains(text[spanOf(match).start - 1]);
        if (match.hasCaptured(1) || (match.hasCaptured(2) && afterSound))
            inlines.push_back({Inline::Break, "\n\n", match.captured()});
        else if (match.hasCaptured(2))
            inlines.push_back({Inline::Wrap, " ", match.captured()});
        else if (match.hasCaptured(4))
            inlines.push_back({match.capturedLength(3) > 0 ? Inline::Closing : Inline::Opening,
                               {},
                               match.captured(),
                               match.captured(4).toLower()});
        else
            inlines.push_back({Inline::Standalone, {}, match.captured()});
    }
    addWords(static_cast<int>(text.size()));
    return inlines;
}

/// Tags around a whole line belong to that line, and so to the line ends beside it.
void joinTagsToLineEnds(Inlines& inlines) {
    const auto isEnd = [](const Inline& piece) { return piece.kind >= Inline::Wrap; };
    const auto isTag = [](const Inline& piece) {
        return piece.kind >= Inline::Standalone && piece.kind < Inline::Wrap;
    };
    Inlines joined;
    for (auto line = inlines.begin(); line != inlines.end();) {
        const auto end = std::find_if(line, inlines.end(), isEnd);
        auto first = line;
        auto last = end;
        while (last - first > 1 && isTag(*first)) {
            const auto closing = std::find_if(first, last, [&](const Inline& piece) {
                return piece.kind == Inline::Closing && piece.pair == first->pair;
            });
            if (first->kind == Inline::Opening && closing + 1 == last && last != first + 1)
                --last;
            else if (first->kind != Inline::Standalone)
                break;
            ++first;
        }
        const QString opening = joinMarkup({line, first}, std::identity());
        const QString closing = joinMarkup({last, end}, std::identity());
        if (!opening.isEmpty() && joined.empty())
            joined.push_back({Inline::Standalone});
        if (!opening.isEmpty())
            joined.back().markup += opening;
        if (!opening.isEmpty() && joined.back().kind == Inline::Wrap)
            joined.back().kind = Inline::Break;
        joined.insert(joined.end(), first, last);
        if (end != inlines.end())
            joined.push_back({closing.isEmpty() ? end->kind : Inline::Break, end->text, closing + end->markup});
        else if (!closing.isEmpty())
            joined.push_back({Inline::Standalone, {}, closing});
        line = end == inlines.end() ? end : end + 1;
    }
    inlines = std::move(joined);
}

bool sentenceRunsOn(const Cue& cue, const Cue& next) {
    static const QRegularExpression open(R"([\p{L}\p{N},，、%]$)");
    static const QRegularExpression clearlyOpen(R"((?:[,，、]|(?<!\S)\p{Ll}++)$)");
    static const QRegularExpression closed(R"([.!?。！？,，]["'”’]?$)");
    static const QRegularExpression speaker(R"(^\s*(?:[-–—>]|&gt;|<v[ .]|\p{Lu}[\p{Lu} .]{1,20}:))");
    const QString before = visibleText(cue.inlines);
    const QString after = visibleText(next.inlines);
    if (next.start - cue.end > kLongestPause || after.isEmpty() || !after[0].isLetterOrNumber() ||
        !before.contains(open) || next.inlines.front().markup.contains(speaker))
        return false;
    return after[0].isLower() || (before.contains(clearlyOpen) && after.contains(closed));
}

} // namespace

QByteArray filterSubtitles(const SourceFile& file, Pass& pass) {
    Splice subtitles(file);
    const QString& source = subtitles.source();
    const bool webVtt = source.startsWith("WEBVTT");
    std::vector<Cue> cues = findCues(source);
    if (cues.empty() && !webVtt && !source.trimmed().isEmpty() && !source.contains("-->"))
        throw Error(QString("%1 has no cue with times, such as 00:00:01,000 --> 00:00:02,500.").arg(file.name));
    for (Cue& cue : cues)
        cue.inlines = cueInlines(cue.span.of(source), webVtt);

    const auto escape = [webVtt](QString text) { return webVtt ? escapeHtml(text) : text.replace("-->", "→"); };
    for (std::size_t first = 0, last = 0; first < cues.size(); first = ++last) {
        Inlines inlines = cues[first].inlines;
        for (; last + 1 < cues.size() && last + 1 - first < kMostCues && sentenceRunsOn(cues[last], cues[last + 1]);
             ++last) {
            inlines.push_back({Inline::Break, " ", Span{cues[last].span.end, cues[last + 1].span.start}.of(source)});
            inlines.insert(inlines.end(), cues[last + 1].inlines.begin(), cues[last + 1].inlines.end());
        }
        joinTagsToLineEnds(inlines);
        if (const std::optional<Inlines> translation = pass.translate(std::move(inlines)))
            subtitles.replace({cues[first].span.start, cues[last].span.end}, joinMarkup(*translation, escape));
    }
    return subtitles.bytes();
}

} // namespace beamscope
