#include "core/text/lines.h"

#include "core/text/matching.h"

#include <algorithm>

namespace beamscope {

std::vector<Line> findLines(const QString& text) {
    static const QRegularExpression opening(
        R"(^(?:(?!>>\w+<<)[\s>\p{Cf}])*+((?:(?:[-*+–—]|#{1,6}|\(?(?:\d{1,3}(?:\.\d{1,3})*|[a-z]|[ivx]{2,4})[.)]|\(?[A-Z]\)|)"
        R"(\d+(?:\.\d+){2,}|\[[ xX]\])\s++|[•◦▪‣·●○■]\s*+|\d{1,3}、)*+))",
        QRegularExpression::UseUnicodePropertiesOption);
    constexpr int longestOpening = 200;
    std::vector<Line> lines;
    bool fenced = false;
    for (int start = 0; start <= text.size();) {
        const auto end = static_cast<int>(std::find_if(text.begin() + start, text.end(), isLineEnd) - text.begin());
        const QStringView view = QStringView(text).sliced(start, end - start);
        fenced = fenced != isFence(view);
        Line line{.span = {start, end}, .content = {start, start}, .fenced = fenced};
        if (!fenced && !isFence(view) && !view.trimmed().isEmpty()) {
            const QRegularExpressionMatch match = opening.match(view.left(longestOpening).toString());
            line.content = trimmed(text, {start + static_cast<int>(match.capturedLength()), end});
            line.marked = match.capturedLength(1) > 0;
        }
        lines.push_back(line);
        start = end + (QStringView(text).sliced(end).startsWith(u"\r\n") ? 2 : 1);
    }
    return lines;
}

bool isFence(QStringView line) {
    return line.trimmed().startsWith(u"```") && !line.trimmed().sliced(3).contains(u"```");
}

int columnAfter(QStringView text, int column) {
    for (const QChar character : text)
        column = isLineEnd(character) ? 0 : column + (character.isMark() ? 0 : isUnspaced(character) ? 2 : 1);
    return column;
}

} // namespace beamscope
