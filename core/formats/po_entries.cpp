#include "core/formats/po_entries.h"

#include <QRegularExpression>

namespace beamscope {
namespace {

constexpr QStringView kEscapeLetters = u"abfnrtv\\\"";
constexpr QStringView kEscapedCharacters = u"\a\b\f\n\r\t\v\\\"";

QString unescapePo(const QString& strings) {
    static const QRegularExpression token(R"(\\(?:([0-7]{1,3})|x([0-9A-Fa-f]{1,2})|(.))|"\s*+"|([^\\"]++))");
    QString text;
    for (const QRegularExpressionMatch& match : token.globalMatch(strings.sliced(1).chopped(1))) {
        if (match.hasCaptured(1) || match.hasCaptured(2))
            text += QChar(match.hasCaptured(1) ? match.captured(1).toInt(nullptr, 8)
                                               : match.captured(2).toInt(nullptr, 16));
        else if (const qsizetype known = kEscapeLetters.indexOf(match.captured(3)); match.hasCaptured(3) && known >= 0)
            text += kEscapedCharacters[known];
        else
            text += match.captured(3) + match.captured(4);
    }
    return text;
}

} // namespace

std::vector<PoEntry> parsePo(const Splice& file) {
    static const QRegularExpression field(
        R"re(^\s*+(msgctxt|msgid_plural|msgid|msgstr(?:\[\d++\])?|domain)?\s*+((?:\s*+"(?:[^"\\]++|\\.)*+")++)\s*+(?:#.*)?$)re");
    std::vector<PoEntry> entries;
    PoEntry entry{.start = -1};
    QString ignored;
    QString* string = nullptr;
    bool hasId = false;
    const auto finish = [&] {
        if (!entry.translations.isEmpty()) {
            entries.push_back(std::exchange(entry, {.start = -1}));
            hasId = false;
            string = nullptr;
        }
    };
    for (const Span span : lineSpans(file.source())) {
        const QString line = span.of(file.source());
        const QString trimmed = line.trimmed();
        if (trimmed.startsWith('#')) {
            finish();
            if (trimmed.startsWith("#~"))
                entry = {.start = -1};
            else if (trimmed.startsWith("#,"))
                entry.flags = {span.start + static_cast<int>(line.indexOf(',')) + 1, span.end};
            else if (trimmed.startsWith("#|") && entry.start < 0)
                entry.start = span.start;
        }
        if (trimmed.isEmpty() || trimmed.startsWith('#'))
            continue;

        const QRegularExpressionMatch match = field.match(line);
        const QString keyword = match.captured(1);
        if (keyword == "msgctxt" || keyword == "msgid")
            finish();
        if (!match.hasMatch() || (keyword.isEmpty() && string == nullptr))
            throw file.errorAt(span.start, "is neither a comment nor a keyword with a quoted string.");
        if (!keyword.isEmpty() && (keyword.startsWith("msgstr") || keyword == "msgid_plural") != hasId)
            throw file.errorAt(span.start, QString("has a %1 out of its place.").arg(keyword));
        if (keyword.startsWith("msgstr")) {
            if (entry.translations.isEmpty())
                entry.translationSpan.start = span.start;
            string = &entry.translations.emplace_back();
        } else if (!keyword.isEmpty()) {
            string = keyword == "msgid" ? &entry.id : keyword == "msgid_plural" ? &entry.plural.emplace() : &ignored;
            entry.start = entry.start < 0 && keyword != "domain" ? span.start : entry.start;
            entry.hasContext = entry.hasContext || keyword == "msgctxt";
            hasId = hasId || keyword == "msgid";
        }
        *string += unescapePo(match.captured(2).trimmed());
        entry.translationSpan.end = span.start + spanOf(match, 2).end;
    }
    finish();
    if (hasId)
        throw file.errorAt(std::max(0, entry.start), "has a msgid without a msgstr.");
    return entries;
}

QString poField(const QString& keyword, const QString& text, const QString& lineEnd) {
    const bool manyLines = QStringView(text).chopped(text.isEmpty() ? 0 : 1).contains('\n');
    const QString newLine = '"' + lineEnd + '"';
    QString field = keyword + " \"" + (manyLines ? newLine : QString());
    for (qsizetype i = 0; i < text.size(); ++i) {
        if (const qsizetype known = kEscapedCharacters.indexOf(text[i]); known >= 0)
            field += QString('\\') + kEscapeLetters[known];
        else
            field += text[i];
        if (text[i] == '\n' && i + 1 < text.size())
            field += newLine;
    }
    return field + '"';
}

} // namespace beamscope
