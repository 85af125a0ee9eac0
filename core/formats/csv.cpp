#include "core/formats/pass.h"
#include "core/formats/table.h"

namespace beamscope {
namespace {

/// Not a number, date, code, address, formula or truth value.
bool looksLikeProse(const QString& cell) {
    static const QRegularExpression word(R"(\p{L}{2}|\p{Lo})");
    static const QRegularExpression value(
        R"(^\s*+(?:=.*|(?=\S*[\d_@/]|\S*\w\.\w)[!-~]++|(?i:true|false|null|n/?a)|[A-Z]{1,3}|[-+\d., ]++\p{L}{1,3}|[A-Z]{3} ?[-\d., ]++)\s*+$)");
    return cell.contains(word) && !cell.contains(value);
}

/// A header names its columns: it has no numbers, and no sentences.
bool looksLikeHeader(const std::vector<TableCell>& row) {
    static const QRegularExpression data(R"(^[^\p{L}]++$|\w [^.!?]*+[.!?]\s*$|[。！？]|(\S++\s++){5})");
    return std::ranges::none_of(row, [](const TableCell& cell) { return cell.text.trimmed().contains(data); });
}

bool hasHeader(const Table& table) {
    const auto isWord = [](const TableCell& cell) { return !cell.text.trimmed().contains(' '); };
    return !table.rows.empty() && looksLikeHeader(table.rows.front()) &&
           (table.rows.size() > 1 ||
            (table.rows.front().size() > 1 && std::ranges::all_of(table.rows.front(), isWord)));
}

/// A half-empty row above a full header names groups of columns.
Table withoutTitles(Table table) {
    const auto blanks = [](const std::vector<TableCell>& row) {
        return std::ranges::count(row, QString(), &TableCell::text);
    };
    auto first = table.rows.begin() + static_cast<std::ptrdiff_t>(std::exchange(table.titles, 0));
    if (table.rows.end() - first > 2 && 2 * blanks(*first) >= std::ssize(*first) && blanks(first[1]) == 0 &&
        looksLikeHeader(first[1]))
        ++first;
    table.rows.erase(table.rows.begin(), first);
    return table;
}

std::vector<TableColumn> columnsOf(const Table& table) {
    static const QRegularExpression key(
        R"((?i)(^|[\s_-])(id|key|sku|code|slug|handle|url|e-?mail|currency|locale|(first|last|user|file)[ _-]?name)$)");
    const bool headed = hasHeader(table);
    std::vector<TableColumn> columns;
    std::vector<int> proseLead; // twice the cells of prose, less the others
    for (const std::vector<TableCell>& row : table.rows) {
        columns.resize(std::max(columns.size(), row.size()));
        proseLead.resize(columns.size());
        for (std::size_t i = 0; i < row.size(); ++i) {
            const QString text = row[i].text.trimmed();
            if (headed && &row == &table.rows.front()) {
                columns[i].heading = text;
            } else if (!text.isEmpty()) {
                columns[i].sample = columns[i].sample.isEmpty() ? text : columns[i].sample;
                proseLead[i] += looksLikeProse(text) ? 2 : -1;
            }
        }
    }
    for (std::size_t i = 0; i < columns.size(); ++i)
        columns[i].prose = proseLead[i] > 0 && !columns[i].heading.contains(key);
    return columns;
}

std::vector<bool> chosenColumns(const SourceFile& file, const std::vector<TableColumn>& columns) {
    std::vector<bool> chosen;
    QStringList headings;
    for (const TableColumn& column : columns) {
        chosen.push_back(file.options.columns.isEmpty() && column.prose);
        headings << column.heading.toCaseFolded();
    }
    for (const QString& name : file.options.columns) {
        const qsizetype named = headings.indexOf(name.trimmed().toCaseFolded());
        const qsizetype column = named >= 0 ? named : name.toInt() - qsizetype{1};
        if (column < 0 || column >= chosen.size())
            throw UsageError(QString("%1 has no column \"%2\". Give a number from 1 to %3, or a heading: %4.")
                                 .arg(file.name, name, QString::number(chosen.size()), headings.join(", ")));
        chosen[column] = true;
    }
    return chosen;
}

QString writtenCell(QString text, const QString& original, QChar separator) {
    // A spreadsheet would run what the source did not begin with.
    static const QRegularExpression formula(R"(^[=+@-])");
    const bool quoted = original.trimmed().startsWith('"');
    if (text.contains(formula) && !original.sliced(quoted ? 1 : 0).contains(formula))
        text.prepend('\'');
    if (quoted || text.contains(separator) || (separator == '\t' ? text.startsWith('"') : text.contains('"')))
        return '"' + text.replace('"', "\"\"") + '"';
    return text;
}

QByteArray filterTable(const SourceFile& file, QChar separator, Pass& pass) {
    Splice csv(file);
    const Table table = withoutTitles(parseTable(csv, separator));
    const std::vector<bool> chosen = chosenColumns(file, columnsOf(table));
    for (std::size_t row = hasHeader(table) ? 1 : 0; row < table.rows.size(); ++row) {
        for (std::size_t column = 0; column < table.rows[row].size(); ++column) {
            const auto& [span, text] = table.rows[row][column];
            if (chosen[column] && looksLikeProse(text))
                if (const std::optional<QString> translation = pass.translateString(text))
                    csv.replace(span, writtenCell(*translation, span.of(csv.source()), table.separator));
        }
    }
    return csv.bytes();
}

} // namespace

std::vector<TableColumn> tableColumns(const SourceFile& file) {
    const QString& format = formatOf(file).name;
    if (format != "csv" && format != "tsv")
        return {};
    return columnsOf(withoutTitles(parseTable(Splice(file), format == "tsv" ? QChar('\t') : QChar())));
}

QByteArray filterCsv(const SourceFile& file, Pass& pass) {
    return filterTable(file, {}, pass);
}

QByteArray filterTsv(const SourceFile& file, Pass& pass) {
    return filterTable(file, '\t', pass);
}

} // namespace beamscope
