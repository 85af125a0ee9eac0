#pragma once

#include "core/text/csv.h"

namespace beamscope {

/// The rows as a CSV file, with the byte order mark that spreadsheets need to read UTF-8.
inline QByteArray csvBytes(const std::vector<QVariantList>& rows) {
    return (QChar(QChar::ByteOrderMark) + csvText(rows)).toUtf8();
}

} // namespace beamscope
