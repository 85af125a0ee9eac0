#include "core/text/columns.h"

#include <unicode/uchar.h>

namespace beamscope {
namespace {

int terminalWidth(const QString& text) {
    int width = 0;
    for (const char32_t point : text.toUcs4()) {
        const int kind = u_getIntPropertyValue(static_cast<UChar32>(point), UCHAR_EAST_ASIAN_WIDTH);
        width += kind == U_EA_WIDE || kind == U_EA_FULLWIDTH ? 2 : 1;
    }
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
