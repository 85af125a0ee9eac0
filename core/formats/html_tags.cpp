#include "core/formats/html_tags.h"

#include "core/text/matching.h"

#include <QHash>

#include <md4c-html.h>

namespace beamscope {
namespace {

/// The character of one reference, such as "auml" or "#39", or nothing. The table of names is that of md4c.
QString referencedCharacter(const QString& name) {
    if (name.startsWith('#')) {
        const bool hexadecimal = name[1].toLower() == 'x';
        const char32_t code = name.sliced(hexadecimal ? 2 : 1).toUInt(nullptr, hexadecimal ? 16 : 10);
        // Browsers take these control codes for the punctuation of windows-1252.
        if (code >= 0x80 && code < 0xA0)
            return QStringView(u"€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008DŽ\u008F\u0090‘’“”•–—˜™š›œ\u009DžŸ")[code - 0x80];
        const bool valid = code > 0 && code <= QChar::LastValidCodePoint && !QChar::isSurrogate(code);
        return valid ? QString::fromUcs4(&code, 1) : QChar(QChar::ReplacementCharacter);
    }
    static const QHash<QString, QString> special{{"amp", "&"}, {"lt", "<"}, {"gt", ">"}, {"quot", "\""}};
    if (QString found = special.value(name.toLower()); !found.isEmpty())
        return found;
    const QByteArray reference = '&' + name.toLatin1() + ';';
    QByteArray html;
    const auto collect = [](const char* text, MD_SIZE size, void* to) {
        static_cast<QByteArray*>(to)->append(text, size);
    };
    md_html(reference.data(), reference.size(), collect, &html, 0, 0);
    const QString character = QString::fromUtf8(html).mid(3).chopped(5); // "<p>" and "</p>\n"
    return character.startsWith('&') ? QString() : character;
}

} // namespace

std::optional<HtmlTag> htmlTagAt(const QString& text, int position, int end) {
    static const QRegularExpression start(R"(<(?:(/?)([A-Za-z][^ \t\r\n\f/>]*+)|(!--|!\[CDATA\[|\?php|\?=|%|[!?])))");
    static const QRegularExpression attribute(
        R"re([ \t\r\n\f/]*+(?:(>)|([^>][^ \t\r\n\f/>=]*+)(?:\s*+=\s*+(?|"([^"]*+)"?|'([^']*+)'?|([^ \t\r\n\f>]*+)))?))re");
    const QRegularExpressionMatch opening = matchAt(start, text, position);
    if (!opening.hasMatch() || opening.capturedEnd() > end)
        return {};
    HtmlTag tag{{position, end}, opening.captured(2).toLower(), opening.capturedLength(1) > 0};
    if (tag.name.isEmpty()) {
        static const QHash<QString, QString> endings{
            {"!--", "-->"}, {"![CDATA[", "]]>"}, {"?php", "?>"}, {"?=", "?>"}, {"%", "%>"}};
        const QString ending = endings.value(opening.captured(3), ">");
        if (const qsizetype found = QStringView(text).first(end).indexOf(ending, position + 2); found >= 0)
            tag.span.end = static_cast<int>(found + ending.size());
        return tag;
    }
    for (int at = spanOf(opening).end;;) {
        const QRegularExpressionMatch next = matchAt(attribute, text, at);
        at = spanOf(next).end;
        if (!next.hasMatch() || at > end)
            return tag;
        if (next.hasCaptured(1)) {
            tag.span.end = at;
            tag.selfClosing = next.capturedView().endsWith(u"/>");
            return tag;
        }
        tag.attributes.push_back({next.captured(2).toLower(), next.hasCaptured(3) ? spanOf(next, 3) : Span{at, at}});
    }
}

QString unescapeHtml(const QString& text) {
    // Old pages leave out the semicolon, but in "?a=1&copy=2" there is no reference.
    static const QRegularExpression reference(
        R"(&(#[0-9]{1,8}+|#[xX][0-9A-Fa-f]{1,7}+|[A-Za-z][A-Za-z0-9]{1,31}+)(?:;|(?![=\w])))");
    if (!text.contains('&'))
        return text;
    return replacedMatches(text, reference, [](const QRegularExpressionMatch& match) -> QString {
        const QString character = referencedCharacter(match.captured(1));
        return character.isEmpty() ? match.captured() : character;
    });
}

QString escapeHtml(const QString& text) {
    return QString(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace(QChar::Nbsp, "&nbsp;");
}

} // namespace beamscope
