#include "core/text/kept_spans.h"

#include <QRegularExpression>

namespace beamscope {
namespace {

// Every pattern either begins at the start of a word or is bounded, so that matching takes linear time.

QStringList ornamentPatterns() {
    return {
        R"(<!--.{0,500}?-->|<(?![A-Z][A-Z_]{3,40}>)/?[A-Za-z][\w:-]{0,40}(?:\s[^<>]{0,1000})?/?>|</?\d{1,3}/?>)", // tags
        R"(\[/?(?:b|i|u|s|url|color|quote)(?:=[^\]]{1,300})?\]|\\[nrt](?![a-z]{3}))",             // BBCode and escapes
        R"(!?\[(?=[^\[\]]{1,300}\]\([^\s)]{1,1000}\))|\]\([^\s)]{1,1000}\))",                     // Markdown links
        R"(\*{2,}|~~|(?<!\w)__(?!\w+__)|__(?!\w)|(?<![\w*])\*(?=\p{L})|(?<=[\p{L}.!?])\*(?!\w))", // emphasis
        R"((?<!\w)_(?=\p{L}[^_]{0,200}+_(?!\w))|(?<=[\p{L}.!?])_(?!\w))",
        R"(\[(?:\d[\d,– -]{0,11}|[a-z]|[a-z]+ needed|note \d+|\^\w{1,20})\]|[⁰¹²³⁴-⁹†‡]++)", // footnote marks
        R"([(（][^\p{L}\p{N}()（）\s?!.…%$€£]{2,12}[)）]|(?<!\S)(?:[:;]-?[()DP]++|<3|\^_*\^|:[a-z_]{2,30}:)(?!\w))", // faces
        (R"((?:[0-9#*]\x{FE0F}?\x{20E3}|(?![°℃℉№])[\p{So}\x{1F000}-\x{1FAFF}～])"
         R"([\x{FE0E}\x{FE0F}\x{200D}\x{E0020}-\x{E007F}]*+)++)"), // emoji and other pictures
    };
}

QStringList nounPatterns() {
    const QString rest = R"([^\s<>"“”«»\p{Han}\p{So}，。；！？、（）])";
    const QString address = QString(R"((?:\(%1{0,200}?\)|(?![.,;:!?'’)\]]++(?!%1)|\.\[\d)%1)++)").arg(rest);
    const QString start = R"((?<![A-Za-z0-9_.@/\\-]))";
    return {
        R"(```.{1,2000}?```|`[^`]{1,500}`)",
        start + R"((?:[a-z][a-z0-9+]{1,15}://|www\.|mailto:|doi:))" + address,
        start + R"([\w.+%-]{1,64}+@[\w-]++(?:\.[A-Za-z0-9-]++)++)",
        start + R"((?:[A-Za-z]:\\|\\\\|~/|\.{1,2}/|/(?=[\w.-]++/)))" + address, // paths
        // domains and file names
        start +
            R"([A-Za-z0-9_][A-Za-z0-9_/-]*+(?:\.[A-Za-z0-9_-]++){0,5}?\.(?:com|org|net|edu|gov|io|de|fr|uk|eu|cn|ro|)"
            R"(ch|info|dev|app|txt|pdf|docx?|xlsx?|csv|json|xml|html?|md|png|jpe?g|svg|zip|gz|exe|py|js|cpp|h|sh|)"
            R"(ya?ml|ini|log|conf|co|ai|ca|au|nl|ru|jp|biz|xyz|example|pptx?|mp[34]|gif|css|php|sql|tar|[a-z]{2,10}(?=/\w)))"
            R"((?![A-Za-z0-9])(?:\.[a-z]{2}\b)?(?:/)" +
            address + ")?",
        R"(\$?\{\{[^{}]{0,200}\}\}|[$%#]?\{[^{}]{0,200}\}|%[A-Z_]{2,40}%|(?<!\w)\$[A-Za-z_]\w*+)", // placeholders
        R"(\[[A-Z][A-Z0-9_ ]{1,40}\]|<[A-Z][A-Z_]{3,40}>)",
        R"((?<!\d)%(?:\d{1,2}\$|\(\w{1,40}\))?[-+0#]?\d{0,2}(?:\.\d)?l{0,2}[sdifux@](?![a-z])|(?<!\d)%\d{1,2}(?!\d))",
        R"(&(?:[A-Za-z]{2,10}|#x?[0-9A-Fa-f]{1,6});)",
        R"((?<![\w&])[@#](?=[0-9]*+[A-Za-z_])[A-Za-z0-9_]++|(?<!\S)--[a-z][a-z0-9-]++(?:=[!-~]*[\w/])?|(?<!\S)=[\w(][!-~]*[\w)])",
        start + R"((?:[A-Za-z0-9]*+(?:(?:_++|::)[A-Za-z0-9]++)++_*+(?:\(\))?|[A-Za-z][\w.]{0,60}+\(\)))", // identifiers
        start + R"([a-z]{2,40}+(?:[A-Z][a-z]++)++)",
        // amounts whose several separators models mix up
        start + R"([$€£¥]?\d++(?:[.,]\d++){2,}+(?![A-Za-z:/-]))",
        // versions, dates and telephone numbers
        start + R"((?:v?\d++(?:[./:-]\d++){2,}+|\+\d[\d ()-]{5,20}\d|\(?\d{3}\)? ?-?\d{3}-\d{4}|\d{7,}+)(?![A-Za-z]))",
        // codes: letters and digits mixed, but not "A380", "21st" or "19-year-old", which models read well
        start + R"((?![0-9]++-?[a-z][a-z-]*+(?![A-Za-z0-9])|[A-Za-z]?[a-z]++-\d{1,4}s?\b))"
                R"((?=[A-Za-z-]{0,40}+\d)(?=[0-9-]{0,40}+[A-Za-z])(?=[A-Z0-9-]{6}|[A-Za-z0-9]{7}))"
                R"([A-Za-z0-9]++(?:-(?![a-z]++\b)[A-Za-z0-9]++)*+)",
        R"([A-Za-z0-9+/]{40,}+=*+)",
    };
}

} // namespace

std::vector<KeptSpan> findKeptSpans(const QString& text) {
    static const QRegularExpression pattern(
        QString("(%1)|%2").arg(ornamentPatterns().join('|'), nounPatterns().join('|')));
    std::vector<KeptSpan> spans;
    for (const QRegularExpressionMatch& match : pattern.globalMatch(text))
        spans.push_back({{static_cast<int>(match.capturedStart()), static_cast<int>(match.capturedEnd())},
                         match.capturedStart(1) >= 0});
    return spans;
}

std::vector<Span> findNumbers(const QString& text) {
    static const QRegularExpression number(R"([0-9]++(?:[.,:][0-9]++)*+)");
    std::vector<Span> spans;
    for (const QRegularExpressionMatch& match : number.globalMatch(text))
        spans.push_back({static_cast<int>(match.capturedStart()), static_cast<int>(match.capturedEnd())});
    return spans;
}

Span withSigns(const QString& text, Span number) {
    while (number.start > 0 && QStringView(u"$€£-−").contains(text[number.start - 1]))
        --number.start;
    if (number.end < text.size() && QStringView(u"%€").contains(text[number.end]))
        ++number.end;
    return number;
}

bool containsNumber(const QString& translation, const QString& number) {
    // Separators of thousands go, and any other becomes a point.
    const auto plain = [](QString text, const QRegularExpression& thousands) {
        static const QRegularExpression separator(R"((?<=[0-9])(?:[,:]| ?h ?)(?=[0-9]))");
        return text.remove(thousands).replace(separator, ".");
    };
    static const QRegularExpression marked(R"((?<=[0-9])[.,'’](?=[0-9]{3}(?![0-9])))");
    static const QRegularExpression spaced(R"((?<=[0-9])[.,'’ \x{A0}\x{202F}](?=[0-9]{3}(?![0-9])))");
    const QString wanted = plain(number, marked);
    for (const QString& text : {plain(translation, marked), plain(translation, spaced)})
        for (const Span span : findNumbers(text))
            if (const QString found = span.of(text); found == wanted || found == wanted + ".00")
                return true;
    return false;
}

} // namespace beamscope
