#include "core/text/wrapping.h"

#include "core/text/kept_spans.h"
#include "core/text/sentences.h"

#include <QRegularExpression>

#include <algorithm>

namespace beamscope {
namespace {

constexpr int kWidestWrap = 160;
/// How many lines to either side tell the width of the column, and how many a wrapped sentence may run on for.
constexpr int kNearLines = 3;
constexpr int kLongestRun = 12;

/// What the rules need to know of a line.
struct LineShape {
    int width = 0;
    int firstWord = 0;      ///< its length
    bool closed = false;    ///< it ends as a sentence does
    bool hasStop = false;   ///< some sentence ends in it
    bool dangling = false;  ///< it ends as no sentence or list item does
    bool leading = false;   ///< it ends as few do
    bool lowerCase = false; ///< at its start, or a digit
    bool opens = false;     ///< it begins as only a sentence does
    bool unspaced = false;
    bool prose = false;   ///< it is no heading, table row or tag, and has words
    bool follows = false; ///< it has the look of a continuation: no marker, and as many quote marks as the line before
};

LineShape shapeOf(const QString& text, const Line& line, const Line& previous) {
    static const QRegularExpression closed(R"([.!?…:。！？]["'”’»)\]*]*(\[\w+\])*$)");
    static const QRegularExpression stop(R"([.!?]["'”’»)\]]*(\s|$|\[)|[。！？])");
    static const QRegularExpression dangling(
        R"((^|\s)(the|an?|of|and|or|to|by|with|from|at|than|its|their|Mrs?\.|Ms\.|Dr\.|Prof\.|der|die|und|les?|des?)$|\p{Ll}-$)");
    static const QRegularExpression leading(
        R"(\s(in|on|for|into|near|across|about|between|through|towards?|that|but|as|if|when|because|is|are|was|were|)"
        R"(ha[sd]|have|his|her|our|my|your|last|next|until|since|said|met|called|named|von|mit|nach|für|et|à)$|.{30},$)");
    static const QRegularExpression notProse(R"(\t|\S {3,}\S|(^|\s)\|\s|^<|>$|^\P{L}*$|^[\w.-]+ ?=|[{}]$)");
    QString content = line.content.of(text);
    if (content.size() >= 20 && content.isUpper()) // capitals tell nothing here
        content = content.toLower();
    const auto prefix = [&](const Line& of) {
        return QStringView(text).sliced(of.span.start, of.content.start - of.span.start);
    };
    LineShape shape;
    shape.width = line.content.end - line.span.start;
    shape.prose = !content.contains(notProse) && !prefix(line).contains('#');
    if (!shape.prose)
        return shape;
    shape.unspaced = isUnspaced(content.back());
    shape.firstWord = isUnspaced(content.front()) ? 1 : static_cast<int>((content + ' ').indexOf(' '));
    shape.dangling = content.contains(dangling);
    shape.closed = !shape.dangling && content.contains(closed);
    shape.hasStop = content.contains(stop);
    shape.leading = content.contains(leading);
    shape.lowerCase = content.front().isLower() || content.front().isDigit();
    shape.opens = opensSentence(content.left(shape.firstWord));
    shape.follows = !line.marked && prefix(line).count('>') == prefix(previous).count('>');
    return shape;
}

/// Decides the breaks of a block, a run of lines that may all be wrapped.
class WrappedBlock {
public:
    explicit WrappedBlock(std::vector<LineShape> lines) : lines_(std::move(lines)) {}

    std::vector<bool> wraps() const {
        std::vector<bool> sure(lines_.size(), false);
        bool inSentence = false; // one that began as sentences do
        for (int i = 0; i + 1 < count(); ++i) {
            inSentence = (i > 0 && sure[i - 1]) || !lines_[i].lowerCase || lines_[i].hasStop ||
                         (!lines_[i + 1].hasStop && reachesStop(i) && full(i + 1, 0.85));
            sure[i] = joinable(i) && !lines_[i].closed && runsOn(i, inSentence);
        }
        // A break before a capital or after a stop is a wrap only among sure ones, and if the line is full.
        std::vector<bool> all = sure;
        for (int i = 0; i + 1 < count(); ++i) {
            if (sure[i] || !joinable(i) || !full(i, lines_[i].closed ? 1 : 0.85))
                continue;
            const int from = std::max(0, i - kNearLines);
            const int to = std::min(count() - 1, i + kNearLines + 1);
            const auto near = std::count(sure.begin() + from, sure.begin() + to, true);
            all[i] = near > 0 && (lines_[i].closed ? 2 : 3) * near >= to - from - 1 &&
                     lines_[i].width >= (lines_[i].closed || lines_[i + 1].opens ? 30 : 16);
        }
        return all;
    }

private:
    int count() const { return static_cast<int>(lines_.size()); }
    bool joinable(int i) const { return lines_[i].prose && lines_[i + 1].prose && lines_[i + 1].follows; }

    /// Whether the next line's first word would have reached past this share of the column.
    bool full(int i, double share) const {
        int column = 0;
        for (int k = std::max(0, i - kNearLines); k <= std::min(count() - 1, i + kNearLines); ++k)
            column = std::max(column, lines_[k].width);
        return lines_[i].width + 1 + lines_[i + 1].firstWord > share * column;
    }

    bool reachesStop(int i) const {
        for (int k = i; k + 1 < count() && k < i + kLongestRun && joinable(k); ++k)
            if (lines_[k + 1].hasStop)
                return true;
        return false;
    }

    bool runsOn(int i, bool inSentence) const {
        const LineShape& line = lines_[i];
        if (line.unspaced)
            return line.width >= 12 && full(i, 1) && reachesStop(i) &&
                   (i + 2 == count() || lines_[i + 1].closed || full(i + 1, 1));
        if (line.dangling)
            return full(i, 0.5) && (lines_[i + 1].lowerCase || reachesStop(i));
        if (!lines_[i + 1].lowerCase)
            return line.leading && !lines_[i + 1].opens && line.width >= 12 && full(i, 0.85) && reachesStop(i);
        if (!inSentence)
            return false;
        return reachesStop(i) ? line.width >= 12 && full(i, 0.6) : line.width >= 40 && full(i, 0.9);
    }

    std::vector<LineShape> lines_;
};

} // namespace

bool isFence(QStringView line) {
    return line.trimmed().startsWith(u"```") && !line.trimmed().sliced(3).contains(u"```");
}

bool mayBeWrapped(QStringView line) {
    return line.size() <= kWidestWrap && !line.trimmed().isEmpty();
}

std::vector<Line> findLines(const QString& text) {
    static const QRegularExpression opening(
        R"(^[\s>]*+((?:(?:[-*+–—]|#{1,6}|\(?(?:\d{1,3}(?:\.\d{1,3})*|[a-z]|[ivx]{2,4})[.)]|\(?[A-Z]\)|\d+(?:\.\d+){2,}|)"
        R"(\[[ xX]\])\s++|[•◦▪‣·●○■]\s*+|\d{1,3}、)*+))",
        QRegularExpression::UseUnicodePropertiesOption);
    constexpr int longestOpening = 200;
    std::vector<Line> lines;
    bool fenced = false;
    int start = 0;
    for (const QStringView view : QStringView(text).tokenize(u'\n')) {
        const int length = static_cast<int>(view.size());
        Line line{{start, start + length}, {start, start}};
        const QStringView trimmed = view.trimmed();
        if (isFence(view)) {
            fenced = !fenced;
        } else if (!fenced && !trimmed.isEmpty()) {
            const QRegularExpressionMatch match = opening.match(view.left(longestOpening).toString());
            const int end = static_cast<int>(trimmed.end() - view.begin());
            line.content = {start + std::min(end, static_cast<int>(match.capturedLength())), start + end};
            line.marked = match.capturedLength(1) > 0;
        }
        lines.push_back(line);
        start += length + 1;
    }
    return lines;
}

std::vector<bool> findWraps(const QString& text, const std::vector<Line>& lines) {
    std::vector<bool> wraps;
    while (wraps.size() < lines.size()) {
        std::vector<LineShape> block;
        for (std::size_t i = wraps.size();
             i < lines.size() && mayBeWrapped(QStringView(text).sliced(lines[i].span.start, lines[i].span.length()));
             ++i)
            block.push_back(shapeOf(text, lines[i], lines[block.empty() ? i : i - 1]));
        if (block.empty())
            wraps.push_back(false);
        for (const bool wrap : WrappedBlock(std::move(block)).wraps())
            wraps.push_back(wrap);
    }
    return wraps;
}

} // namespace beamscope
