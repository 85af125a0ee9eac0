#include "core/terms/glossary_files.h"

#include "core/common/files.h"
#include "core/formats/table.h"
#include "core/formats/xml.h"
#include "core/text/csv.h"
#include "core/text/language_code.h"

#include <QFileInfo>
#include <QLocale>
#include <QUrl>

#include <algorithm>
#include <optional>

namespace beamscope {
namespace {

QString cleanTerm(const QString& text) {
    // An apostrophe before a sign is how a spreadsheet is told that this is no formula.
    static const QRegularExpression invisible(R"([\x{AD}\x{200B}\x{2060}\x{FEFF}]|^'(?=[=+@-]))");
    return cleanText(text).remove(invisible).simplified();
}

Term termOf(const QString& source, const QString& target) {
    return {source, target == source ? QString() : target};
}

/// The terms under a node, but for those whose status advises against them.
QStringList tbxTerms(const XmlNode& node, bool onlyAdvised) {
    static const QRegularExpression deprecated("^(deprecated|superseded|notRecommended|obsolete|forbidden)");
    QStringList terms;
    for (const XmlNode& child : node.children) {
        if (onlyAdvised && child.name.size() > 4 && child.children.size() == 1 &&
            child.allText().trimmed().contains(deprecated))
            return {};
        terms << (child.name == u"term" ? QStringList(cleanTerm(child.allText())) : tbxTerms(child, onlyAdvised));
    }
    terms.removeAll(QString());
    return terms;
}

void addTbxEntries(const XmlNode& node, const QString& from, const QString& to, std::vector<Term>& terms) {
    QStringList sources;
    QStringList targets;
    for (const XmlNode& child : node.children) {
        if (child.name != u"langSet" && child.name != u"langSec")
            addTbxEntries(child, from, to, terms);
        else if (isSameLanguage(child.attribute(u"lang"), from))
            sources << tbxTerms(child, false);
        else if (isSameLanguage(child.attribute(u"lang"), to))
            targets << tbxTerms(child, true);
    }
    for (const QString& source : sources)
        for (const QString& target : targets)
            terms.push_back(termOf(source, target));
}

/// By its code, or by its name in English, in itself or in the other language.
bool namesLanguage(const QString& heading, const QString& language, const QString& other) {
    static const QRegularExpression code("(?i)^[a-z]{2,3}([-_][a-z]{2,4}){0,2}$");
    const auto isItsName = [&](const QString& in) {
        return heading.section(" (", 0, 0).compare(nameOfLanguage(language, in), Qt::CaseInsensitive) == 0;
    };
    return heading.contains(code)
               ? isSameLanguage(heading, language)
               : !heading.isEmpty() && std::ranges::any_of(QStringList{"en", language, other}, isItsName);
}

/// The columns of source and target, if the row is a header.
std::optional<std::pair<int, int>> headedColumns(const std::vector<TableCell>& row, const QString& from,
                                                 const QString& to) {
    static const QRegularExpression sourceName("(?i)^(source|src|original|term)([ _-]?(term|text|language))?$");
    static const QRegularExpression targetName("(?i)^(target|tgt|translation)([ _-]?(term|text|language))?$");
    // As writeGlossary() heads them, even for two kinds of one language.
    if (row.size() > 1 && row[0].text == from && row[1].text == to)
        return std::pair(0, 1);
    int source = -1;
    int target = -1;
    for (int i = static_cast<int>(row.size()) - 1; i >= 0; --i) {
        const QString heading = row[i].text.trimmed();
        source = heading.contains(sourceName) || namesLanguage(heading, from, to) ? i : source;
        target = heading.contains(targetName) || namesLanguage(heading, to, from) ? i : target;
    }
    return source >= 0 && target >= 0 ? std::optional(std::pair(source, target)) : std::nullopt;
}

std::vector<Term> tableTerms(const Splice& file, QChar separator, const QString& from, const QString& to) {
    const Table table = parseTable(file, separator);
    auto row = table.rows.begin();
    std::pair columns{0, 1};
    if (table.titles < table.rows.size()) {
        const std::vector<TableCell>& first = table.rows[table.titles];
        const auto isCode = [](const TableCell& cell) {
            return cell.text.size() == 2 && cell.text.isLower() &&
                   QLocale::codeToLanguage(cell.text) != QLocale::AnyLanguage;
        };
        if (const auto headed = headedColumns(first, from, to)) {
            columns = *headed;
            row += static_cast<std::ptrdiff_t>(table.titles) + 1;
        } else if (first.size() > 1 && std::ranges::all_of(first, isCode)) {
            return {}; // it is for other languages
        }
    }
    std::vector<Term> terms;
    for (; row != table.rows.end(); ++row) {
        const auto cell = [&row](int column) {
            return column < row->size() ? cleanTerm((*row)[column].text) : QString();
        };
        const Term term = termOf(cell(columns.first), cell(columns.second));
        if (term.source.isEmpty() || term.source.startsWith("# "))
            continue;
        if (std::max(term.source.size(), term.target.size()) > kLongestTerm)
            throw file.errorAt(row->front().span.start,
                               QString("has a term of more than %1 characters.").arg(kLongestTerm));
        terms.push_back(term);
    }
    return terms;
}

std::vector<Term> termsIn(const QString& path, const QString& from, const QString& to, const QString& encoding) {
    const Splice file(path, readFile(path, kMaxTextBytes), encoding, kXmlDeclaration);
    const QString suffix = QFileInfo(path).suffix().toLower();
    if (suffix != "tbx" && !file.source().startsWith("<?xml"))
        return tableTerms(file, suffix == "tsv" ? QChar('\t') : QChar(), from, to);
    std::vector<Term> terms;
    addTbxEntries(parseXml(file), from, to, terms);
    return terms;
}

QString savedGlossaryPath(const QString& from, const QString& to) {
    return dataFolder() + "/glossaries/" + QUrl::toPercentEncoding(from + '-' + to) + ".csv";
}

} // namespace

std::vector<Term> readGlossary(const QString& path, const QString& from, const QString& to, const QString& encoding) {
    if (QStringList{"xlsx", "xls", "ods"}.contains(QFileInfo(path).suffix().toLower()))
        throw Error(QString("%1 is a spreadsheet. Save it as CSV to use it as a glossary.").arg(path));
    std::vector<Term> terms = termsIn(path, from, to, encoding);
    if (terms.empty())
        throw Error(QString("%1 has no terms from \"%2\" into \"%3\".").arg(path, from, to));
    return terms;
}

void writeGlossary(const QString& path, const std::vector<Term>& terms, const QString& from, const QString& to) {
    std::vector<QVariantList> rows{{from.isEmpty() ? "source" : from, to.isEmpty() ? "target" : to}};
    for (const auto& [source, target] : terms)
        rows.push_back({source, target});
    writeCsv(path, rows);
}

std::vector<Term> savedTerms(const QString& from, const QString& to) {
    const QString path = savedGlossaryPath(from, to);
    return QFileInfo::exists(path) ? termsIn(path, from, to, {}) : std::vector<Term>();
}

void saveTerms(const std::vector<Term>& terms, const QString& from, const QString& to) {
    writeGlossary(savedGlossaryPath(from, to), terms, from, to);
}

} // namespace beamscope
