#include "core/text/csv.h"

#include "core/common/files.h"

#include <QRegularExpression>

namespace beamscope {
namespace {

QString csvCell(const QVariant& cell) {
    QString text = cell.toString();
    if (cell.typeId() != QMetaType::QString)
        return text;
    static const QRegularExpression formula(R"(^(\s*[=+\-@]|[\t\r]))");
    static const QRegularExpression special(R"([",;\t\r\n]|^\s|\s$)");
    if (text.contains(formula))
        text.prepend('\'');
    return text.contains(special) ? '"' + text.replace('"', "\"\"") + '"' : text;
}

} // namespace

QString csvRow(const QVariantList& cells) {
    QStringList texts;
    for (const QVariant& cell : cells)
        texts << csvCell(cell);
    return texts.join(',') + '\n';
}

QString csvText(const std::vector<QVariantList>& rows) {
    QString text;
    for (const QVariantList& row : rows)
        text += csvRow(row);
    return text;
}

QByteArray csvBytes(const std::vector<QVariantList>& rows) {
    return (QChar(QChar::ByteOrderMark) + csvText(rows)).toUtf8();
}

void writeCsv(const QString& path, const std::vector<QVariantList>& rows) {
    writeFile(path, csvBytes(rows));
}

} // namespace beamscope
