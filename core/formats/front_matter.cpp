#include "core/formats/front_matter.h"

#include "core/formats/json_strings.h"

#include <QRegularExpression>

namespace beamscope {
namespace {

/// A scalar of YAML or TOML, in the style that it had where that can hold the translation.
std::optional<QString> translateScalar(const QString& scalar, Pass& pass) {
    static const QRegularExpression needsQuotes(R"(^[^\p{L}]|: |:$| #)");
    if (scalar.startsWith('"')) {
        const std::optional<QString> text = unquoteJson(scalar);
        const std::optional<QString> translation = text ? pass.translateString(*text) : std::nullopt;
        return translation ? std::optional(quoteJson(*translation)) : std::nullopt;
    }
    const bool quoted = scalar.startsWith('\'');
    const std::optional<QString> translation =
        pass.translateString(quoted ? scalar.sliced(1, scalar.size() - 2).replace("''", "'") : scalar);
    if (!translation)
        return {};
    if (translation->contains(quoted ? QRegularExpression("'") : needsQuotes))
        return quoteJson(*translation);
    return quoted ? '\'' + *translation + '\'' : *translation;
}

} // namespace

int filterFrontMatter(Splice& file, Pass& pass) {
    static const QRegularExpression matter(
        R"((*ANYCRLF)(?ms)\A(---|\+\+\+) *+\R(?=(?:#[^\r\n]*+\R++)*+["']?[\w.-]++["']? *+[:=]).*?^(?:\1|\.\.\.) *+$)");
    // Other values are for the site's generator: layouts, tags and dates.
    static const QRegularExpression field(
        R"re((*ANYCRLF)(?m)^(?:title|subtitle|description|summary|excerpt|abstract|caption|sidebar_label) *+[:=] *+(?:)re"
        R"re(("(?:[^"\\\r\n]|\\.)*+"|'(?:[^'\r\n]|'')*+'|[^\s"'\[{>|&*!#~].*?)(?: ++#.*+| *+)$(?!\R ++\S)|)re"
        R"re([>|][-+]?+ *+((?:\R ++\S.*+)++)))re");
    const QString head = matchAt(matter, file.source(), 0).captured();
    for (const QRegularExpressionMatch& match : field.globalMatch(head)) {
        if (match.hasCaptured(1)) {
            if (const std::optional<QString> scalar = translateScalar(match.captured(1), pass))
                file.replace(spanOf(match, 1), *scalar);
            continue;
        }
        Inlines lines;
        addFlowingText(lines, match.captured(2));
        if (const std::optional<Inlines> translation = pass.translate(std::move(lines)))
            file.replace(spanOf(match, 2), joinMarkup(*translation, std::identity()));
    }
    return static_cast<int>(head.size());
}

} // namespace beamscope
