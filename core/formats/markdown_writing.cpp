#include "core/formats/markdown_writing.h"

#include "core/text/matching.h"

namespace beamscope {
namespace {

bool isEmphasis(const Inline& piece) {
    return (piece.kind == Inline::Opening || piece.kind == Inline::Closing) && piece.pair == "*";
}

bool isNewText(const Inline& piece) {
    return piece.kind == Inline::Text && piece.markup.isEmpty();
}

/// Emphasis counts only if it leans on a word: "** a**", and "a**„b“**c" too, would show their asterisks. This moves
/// what is in the way out of the pair that the inline at `at` is half of. `inward` is 1 for an opening, else -1.
void clearEmphasis(Inlines& inlines, int at, int inward) {
    const auto edge = [](const QString& text, int side) { return side > 0 ? text.front() : text.back(); };
    const auto wordAt = [&](int index) {
        return index >= 0 && index < inlines.size() && inlines[index].kind == Inline::Text &&
               !inlines[index].text.isEmpty() && edge(inlines[index].text, -inward).isLetterOrNumber();
    };
    Inline& inner = inlines[at + inward];
    if (inner.kind >= Inline::Wrap) {
        std::swap(inlines[at], inner);
        return;
    }
    QString moved;
    while (isNewText(inner) && !inner.text.isEmpty() &&
           (edge(inner.text, inward).isSpace() ||
            (moved.isEmpty() && edge(inner.text, inward).isPunct() && wordAt(at - inward)))) {
        moved.insert(inward > 0 ? moved.size() : 0, edge(inner.text, inward));
        inner.text.remove(inward > 0 ? 0 : inner.text.size() - 1, 1);
    }
    if (!moved.isEmpty())
        inlines.insert(inlines.begin() + at + (inward > 0 ? 0 : 1), {Inline::Text, moved});
}

void mendEmphasis(Inlines& inlines) {
    for (int i = 0; i < inlines.size(); ++i)
        if (isEmphasis(inlines[i]))
            clearEmphasis(inlines, i, inlines[i].kind == Inline::Opening ? 1 : -1);
    std::erase_if(inlines, [](const Inline& piece) { return isNewText(piece) && piece.text.isEmpty(); });

    const auto touchesWord = [&](int index, bool back) {
        return index >= 0 && index < inlines.size() && isNewText(inlines[index]) &&
               (back ? inlines[index].text.back() : inlines[index].text.front()).isLetterOrNumber();
    };
    std::vector<int> open;
    for (int i = 0; i < inlines.size(); ++i) {
        if (isEmphasis(inlines[i]) && inlines[i].kind == Inline::Opening) {
            open.push_back(i);
        } else if (isEmphasis(inlines[i]) && !open.empty()) {
            const int opening = open.back();
            open.pop_back();
            for (const int half : {opening, i}) {
                if (opening == i - 1)
                    inlines[half].markup.clear();
                else if (touchesWord(opening - 1, true) || touchesWord(i + 1, false))
                    inlines[half].markup.replace('_', '*'); // underscores do not work within a word
            }
        }
    }
}

QString escapeMarkdown(const QString& text, const QSet<QChar>& bare, bool startsLine) {
    static const QRegularExpression special(
        R"([*`\[\]|~]|\\(?![\p{L}\p{N} ])|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|<(?=[A-Za-z/!?])|&(?=#?\w+;)|(?<= )#(?=#*$))");
    static const QRegularExpression marker(R"(^ *+(?:\d{1,9}\K[.)](?= |$)|\K(?:[-+](?=[ -]|$)|#(?=#* )|>|=+$)))");
    QString escaped = replacedMatches(text, special, [&bare](const QRegularExpressionMatch& match) -> QString {
        return match.captured().prepend(bare.contains(match.captured().at(0)) ? "" : "\\");
    });
    if (const QRegularExpressionMatch match = marker.match(escaped); startsLine && match.hasMatch())
        escaped.insert(match.capturedStart(), '\\');
    return escaped;
}

} // namespace

QString writeMarkdown(Inlines inlines, const QSet<QChar>& bare) {
    mendEmphasis(inlines);
    QString markdown;
    bool startsLine = true;
    for (const Inline& piece : inlines) {
        // An exclamation mark would turn a link into an image.
        if (piece.kind == Inline::Opening && piece.markup == "[" && markdown.endsWith('!'))
            markdown.insert(markdown.size() - 1, '\\');
        markdown += isNewText(piece) ? escapeMarkdown(piece.text, bare, startsLine) : piece.markup;
        startsLine = piece.kind >= Inline::Wrap;
    }
    return markdown;
}

} // namespace beamscope
