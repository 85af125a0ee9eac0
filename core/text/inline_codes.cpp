#include "core/text/inline_codes.h"

#include "core/text/matching.h"

#include <algorithm>
#include <numeric>

namespace beamscope {
namespace {

struct CodePattern {
    InlineCode::Kind kind;
    QRegularExpression pattern;
};

CodePattern anyOf(InlineCode::Kind kind, const QStringList& patterns) {
    return {kind, QRegularExpression(patterns.join('|'))};
}

/// An earlier pattern wins over a later one. Each begins at the start of a word or is bounded, to keep the time linear.
std::vector<CodePattern> codePatterns() {
    using enum InlineCode::Kind;
    const QString start = R"((?<![A-Za-z0-9_.@/\\-]))";
    const QString inAddress = R"([^\s<>"“”«»\p{Han}\p{So}，。；！？、（）])";
    // An address takes in brackets that it opens itself, but not the punctuation after it.
    const QString address = QString(R"((?:\(%1{0,200}?\)|(?![.,;:!?'’)\]*]++(?!%1)|\.\[\d)%1)++)").arg(inAddress);
    const QString attributes = R"((?:\s(?=[^<>]{0,999}=)[^<>]{1,1000})?\s?)";
    const QString linkTarget = R"(\]\([^\s)]{1,1000}\))";
    return {
        anyOf(Placeholder, {R"(`{1,3}[^`]{1,2000}`{1,3})", R"(\[[A-Z][A-Z0-9_ ]{1,40}\](?!\()|<[A-Z][A-Z_]{3,40}>)"}),
        anyOf(Standalone, {R"(<!--.{0,500}?-->|<\w[\w:-]{0,40})" + attributes + "/>"}),
        anyOf(Opening, {R"(<(?:[A-Za-z][\w:-]{0,40})" + attributes + R"(|\d{1,3})>)",
                        R"(!?\[(?=[^\[\]]{1,300})" + linkTarget + ')'}),
        anyOf(Closing, {R"(</\w[\w:-]{0,40}>)", linkTarget}),
        anyOf(
            Placeholder,
            {
                start +
                    R"((?:[a-z][a-z0-9+]{1,15}://|www\.|mailto:|doi:|[A-Za-z]:\\|\\\\|[~.]{0,2}/(?=[\w.-]++/)|~/))" +
                    address,
                start + R"([\w.+%-]{1,64}+@[\w-]++(?:\.[A-Za-z0-9-]++)++)",
                // files and domains
                start + R"(\w[\w/-]++(?:\.[\w-]++){0,5}\.(?:[a-z]{2,10}/)" + address +
                    R"(|[a-z][a-z0-9]{0,3}(?!\w|\.\w)))",
                // variables
                R"(\$?\{\{[^{}]{0,200}\}\}|[$%#]?\{[^{}]{0,200}\}|%[A-Z_]{2,40}%|&(?:[A-Za-z]{2,10}|#x?[0-9A-Fa-f]{1,6});)",
                R"((?<!\d)%(?:(?:\d{1,2}\$|\(\w{1,40}\))?[-+0#]?\d{0,2}(?:\.\d)?l{0,2}[sdifux@](?![a-z])|\d{1,2}(?!\d)))",
                // names in programs, handles and formulas
                R"((?<![\w&])[@#$](?=[0-9]*+[A-Za-z_])(?!\d++[a-z]{1,2}\b)\w++|(?<!\S)(?:--[a-z]|=[\w(])[!-~]*[\w)/])",
                start +
                    R"((?:[A-Za-z0-9]++(?:(?:_++|::|[<>=]++)[A-Za-z0-9]++)++(?:\(\))?|__\w++(?<=__)|[A-Za-z][\w.]{0,60}+\(\)))",
                start + R"([a-z]{2,40}+(?:[A-Z][a-z]++)++)",
                // versions, dates in digits and telephone numbers
                start +
                    R"((?!\d{1,3}(?:\.\d{3})++\b)(?:v?\d++(?:[./:-]\d++){2,}+|\+\d[\d ()-]{5,20}\d|\(?\d{3}\)? ?-?\d{3}-\d{4}|\d{7,}+)(?![A-Za-z]))",
                // letters and digits mixed, but not "A380", "21st" or "19-year-old", which models read well
                start + R"((?![0-9]++-?[a-z][a-z-]*+(?![A-Za-z0-9])|[A-Za-z]?[a-z]++-\d{1,4}s?\b))"
                        R"((?=[A-Za-z-]{0,40}+\d)(?=[0-9-]{0,40}+[A-Za-z])(?=[A-Z0-9-]{6}|[A-Za-z0-9]{7}))"
                        R"([A-Za-z0-9]++(?:-(?![a-z]++\b)[A-Za-z0-9]++)*+)",
            }),
        anyOf(
            Standalone,
            {
                R"(\[(?:\d[\d,– -]{0,11}|[a-z]|\^\w{1,20}|[a-z]++ needed)\]|[⁰¹²³⁴-⁹†‡]++|\\[nrt](?![a-z]{3}))",
                // faces and emoji
                R"(~{3,}+|～{2,}+|[(（][^\p{L}\p{N}()（）\s?!.…%\p{Sc}]{2,12}[)）]|(?<!\S)(?:[:;]-?[()DP]++|<3|\^_*\^|:[a-z_]{2,30}:)(?!\w))",
                (R"((?:[0-9#*]\x{FE0F}?\x{20E3}|(?![°℃℉№\x{FFFC}])[\p{So}\x{1F000}-\x{1FAFF}])"
                 R"([\x{FE0E}\x{FE0F}\x{200D}\x{E0020}-\x{E007F}]*+)++)"),
            }),
        anyOf(Opening, {R"((?<![\p{L}\p{N}*_])(?:\*{1,3}+|_{1,2}+|~~)(?=[^\s*_~.,;:!?]))",
                        R"(\[(?:[bius]|(?:url|color|quote)(?:=[^\]]{1,300})?)\])"}),
        anyOf(Closing, {R"((?<=[^\s*_])(?:\*{1,3}+|_{1,2}+|~~)(?![\p{L}\p{N}]))", R"(\[/[a-z]{1,5}\])"}),
    };
}

} // namespace

std::vector<InlineCode> findCodes(const QString& text, std::vector<InlineCode> known) {
    static const std::vector<CodePattern> patterns = codePatterns();
    // What is found is written over with a character that ends every address and word.
    constexpr QChar taken = QChar::ObjectReplacementCharacter;
    QString rest = blanked(text, known, taken);
    for (const auto& [kind, pattern] : patterns) {
        std::vector<InlineCode> found;
        for (const QRegularExpressionMatch& match : pattern.globalMatch(rest))
            if (!match.capturedView().contains(taken))
                found.push_back({spanOf(match), kind});
        rest = blanked(std::move(rest), found, taken);
        known.insert(known.end(), found.begin(), found.end());
    }
    std::ranges::sort(known, {}, [](const InlineCode& code) { return code.span.start; });
    return known;
}

std::vector<InlineCode> codesWithin(const std::vector<InlineCode>& codes, Span span) {
    std::vector<InlineCode> within;
    auto code = std::ranges::lower_bound(codes, span.start, {}, [](const InlineCode& one) { return one.span.start; });
    for (; code != codes.end() && code->span.start < span.end; ++code)
        within.push_back({Span{code->span.start, std::min(code->span.end, span.end)}.moved(-span.start), code->kind});
    return within;
}

std::vector<std::pair<int, Span>> locateCodes(const Segment& segment, const QString& translation) {
    // The longest go first, since "%1" is also the start of "%12".
    std::vector<int> order(segment.codes.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&segment](int index) { return -segment.codes[index].span.length(); });
    std::vector<std::pair<int, Span>> found;
    QString rest = translation;
    for (const int index : order) {
        const QString literal = segment.codes[index].span.of(segment.source);
        if (const auto start = static_cast<int>(rest.indexOf(literal)); start >= 0) {
            found.emplace_back(index, spanOf(literal).moved(start));
            std::fill_n(rest.begin() + start, literal.size(), QChar());
        }
    }
    std::ranges::sort(found, {}, [](const auto& one) { return one.second.start; });
    return found;
}

QString blanked(QString text, const std::vector<InlineCode>& codes, QChar filler) {
    for (const InlineCode& code : codes)
        std::fill_n(text.begin() + code.span.start, code.span.length(), filler);
    return text;
}

} // namespace beamscope
