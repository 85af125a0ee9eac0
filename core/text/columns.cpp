#include "core/text/columns.h"

#include "core/text/language.h"

namespace beamscope {
namespace {

int terminalWidth(const QString& text) {
    int width = 0;
    for (const char32_t point : text.toUcs4())
        width += isFullWidth(point) ? 2 : 1;
    return width;
}

} // namespace

QString columnsText(const std::vector<QStringList>& rows, int indent, const QList<int>& numberColumns) {
    std::vector<int> widths;
    for (const QStringList& row : rows) {
        widths.resize(std::max<std::size_t>(widths.size(), row.size()));
        for (int column = 0; column < row.size(); ++column)
            widths[column] = std::max(widths[column], terminalWidth(row[column]));
    }
    QString text;
    for (const QStringList& row : rows) {
        QString line(indent, ' ');
        for (int column = 0; column < row.size(); ++column) {
            const QString room(widths[column] - terminalWidth(row[column]), ' ');
            line += (numberColumns.contains(column) ? room + row[column] : row[column] + room) + "  ";
        }
        while (line.endsWith(' '))
            line.chop(1);
        text += line + '\n';
    }
    return text;
}

} // namespace beamscope
