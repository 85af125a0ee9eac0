#include "core/text/page_turns.h"

#include "core/text/sentences.h"
#include "core/text/wrapping.h"

#include <QRegularExpression>

namespace beamscope {
namespace {

constexpr int kShortestFullLine = 24;
constexpr int kLongestRunningHead = 80;
/// Blank ones included.
constexpr std::size_t kMostLinesBetweenPages = 8;

/// Whether line i is the last of several that wrap, and ends in mid-sentence.
bool breaksOff(const QString& text, const std::vector<Line>& lines, std::size_t i) {
    const QString line = lines[i].content.of(text);
    const auto isFull = [&](const Line& one) {
        return one.content.length() >= kShortestFullLine && mayBeWrapped(one.span.of(text));
    };
    return i > 0 && isFull(lines[i - 1]) && isFull(lines[i]) && !lines[i].marked && !endsWithStop(line) &&
           !line.endsWith(':');
}

} // namespace

std::vector<Span> findPageTurns(const QString& text, const std::vector<Line>& lines) {
    static const QRegularExpression pageNumber(R"(^\W*(\p{L}+\.? )?\d{1,4}( ?(/|\p{L}{2,3}) ?\d{1,4})?\W*$)");
    std::vector<Span> turns;
    for (std::size_t i = 0; i + 1 < lines.size(); ++i) {
        if (lines[i + 1].span.length() > 0 || !breaksOff(text, lines, i))
            continue;
        bool numbered = false;
        for (std::size_t next = i + 1; next < std::min(lines.size(), i + 2 + kMostLinesBetweenPages); ++next) {
            const QString line = lines[next].span.of(text).trimmed();
            const bool goesOn = numbered && !line.isEmpty() && line.front().isLower() && !lines[next].marked;
            if (goesOn || next + 1 == lines.size()) {
                turns.push_back({lines[i].span.end, goesOn ? lines[next].span.start : lines[next].span.end});
                i = next - 1;
                break;
            }
            if (lines[next].span.length() > kLongestRunningHead || endsWithStop(line))
                break;
            numbered = numbered || line.contains(pageNumber);
        }
    }
    return turns;
}

Span withPageTurns(const QString& text, Span block) {
    constexpr int reach = 1200; // more than a turn and the two lines before it
    for (const int edge : {block.start, block.end}) {
        const Span near{std::max(0, edge - reach), std::min(static_cast<int>(text.size()), edge + reach)};
        const QString nearText = near.of(text);
        for (const Span found : findPageTurns(nearText, findLines(nearText)))
            if (const Span turn = found.moved(near.start);
                turn.end < near.end && turn.start <= block.end && turn.end >= block.start)
                block = {std::min(block.start, turn.start), std::max(block.end, turn.end)};
    }
    return block;
}

} // namespace beamscope
