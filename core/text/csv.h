#pragma once

#include <QVariantList>

#include <vector>

namespace beamscope {

/// One line of CSV (RFC 4180), ending in "\n". Numbers are written in full. A string that a spreadsheet would run as
/// a formula gets an apostrophe in front, so pass numbers as numbers.
QString csvRow(const QVariantList& cells);

QString csvText(const std::vector<QVariantList>& rows);

/// The rows as a file, with the byte order mark that spreadsheets need to read UTF-8.
QByteArray csvBytes(const std::vector<QVariantList>& rows);

/// Throws Error.
void writeCsv(const QString& path, const std::vector<QVariantList>& rows);

} // namespace beamscope
