#pragma once

#include "core/formats/splice.h"

namespace beamscope {

struct TableCell {
    Span span; ///< with its quotes
    QString text;
};

/// CSV or TSV as spreadsheets save it.
struct Table {
    QChar separator;
    std::vector<std::vector<TableCell>> rows; ///< without empty ones
    std::size_t titles = 0;                   ///< rows of one cell above the first of several
};

/// With a null separator, it is the one of comma, semicolon and tab that makes most rows equally wide. Throws Error,
/// naming the line, for a quotation that never ends.
Table parseTable(const Splice& file, QChar separator = {});

struct TableColumn {
    QString heading;    ///< empty if the table has no header
    QString sample;     ///< its first value
    bool prose = false; ///< it is translated unless columns are chosen
};

/// None unless the format is CSV or TSV. Throws Error.
std::vector<TableColumn> tableColumns(const SourceFile& file);

} // namespace beamscope
