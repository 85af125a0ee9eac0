#include "core/formats/table.h"

#include <algorithm>

namespace beamscope {
namespace {

using TableRow = std::vector<TableCell>;

struct SplitTable {
    Table table;
    int unclosed = -1; ///< where a quotation begins that never ends
};

auto filledCells(const TableRow& row) {
    return std::ranges::count_if(row, [](const TableCell& cell) { return !cell.text.trimmed().isEmpty(); });
}

SplitTable splitTable(const QString& source, int at, QChar separator) {
    // What follows a closing quote makes the cell an unquoted one that happens to begin with a quotation.
    const QRegularExpression cell(
        QString(R"re( *+"((?:[^"]++|"")*+)" *+(?=[%1\r\n]|\z)|[^%1\r\n]*+)re").arg(separator));
    SplitTable split{{separator}};
    TableRow row;
    for (bool more = at < source.size(); more; more = at < source.size() || !row.empty()) {
        const QRegularExpressionMatch match = matchAt(cell, source, at);
        row.push_back(
            {spanOf(match), match.hasCaptured(1) ? match.captured(1).replace("\"\"", "\"") : match.captured()});
        if (!match.hasCaptured(1) && row.back().text.startsWith('"') && row.back().text.count('"') == 1 &&
            separator != '\t' && split.unclosed < 0)
            split.unclosed = at;
        at = std::max(at, spanOf(match).end);
        if (at == source.size() || source[at++] != separator) {
            if (filledCells(row) > 0)
                split.table.rows.push_back(row);
            row.clear();
        }
    }
    return split;
}

/// How many rows have the most common number of cells above one.
int evenRows(const Table& table) {
    std::map<std::size_t, int> rows;
    int most = 0;
    for (const TableRow& row : table.rows)
        if (row.size() > 1)
            most = std::max(most, ++rows[row.size()]);
    return most;
}

} // namespace

Table parseTable(const Splice& file, QChar separator) {
    static const QRegularExpression stated(R"re("?sep=([,;\t|])"?(?=[\r\n]))re");
    const QRegularExpressionMatch first = matchAt(stated, file.source(), 0);
    const QString candidates = first.hasMatch() ? first.captured(1) : separator.isNull() ? QString("\t;,") : separator;
    SplitTable best;
    for (int most = -1; const QChar candidate : candidates) {
        SplitTable split = splitTable(file.source(), std::max(0, spanOf(first).end), candidate);
        if (const int even = evenRows(split.table); even > most || (most == 0 && candidate == ',')) {
            most = even;
            best = std::move(split);
        }
    }
    if (best.unclosed >= 0)
        throw file.errorAt(best.unclosed, "opens a quotation that is never closed.");

    const std::vector<TableRow>& rows = best.table.rows;
    const auto full = std::ranges::find_if(rows, [](const TableRow& row) { return filledCells(row) > 1; });
    if (full != rows.end() && full - rows.begin() <= std::min(evenRows(best.table), 5))
        best.table.titles = full - rows.begin();
    return std::move(best.table);
}

} // namespace beamscope
