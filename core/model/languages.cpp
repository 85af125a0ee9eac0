#include "core/model/languages.h"

#include "core/common/error.h"
#include "core/text/language_code.h"

#include <QLocale>
#include <QRegularExpression>

namespace beamscope {
namespace {

using LanguageSide = LanguageChoice::Side;

QString languagePart(const QString& normal) {
    return normal.section('-', 0, 0);
}

/// Whether a model's code names a single language, not a group such as "mul" or "ROMANCE".
bool isOneLanguage(const QString& code) {
    const QString language = languagePart(normalLanguageCode(code));
    return language != "mul" && language.size() <= 3 && QLocale::codeToLanguage(language) != QLocale::AnyLanguage;
}

/// The place in `own` of the code that comes nearest to `wanted`, or −1. `normal` holds the same codes normalised.
int nearestLanguage(const QStringList& own, const QStringList& normal, LanguageSide side, const QString& wanted) {
    static const QRegularExpression region("-[A-Z]{2}$");
    const QString exact = normalLanguageCode(wanted);
    for (const qsizetype index :
         {own.indexOf(wanted), normal.indexOf(exact), normal.indexOf(QString(exact).remove(region))})
        if (index >= 0)
            return static_cast<int>(index);
    // A model may well read another script than the one that it names, but it will not write it.
    const QString language = languagePart(exact);
    if (side == LanguageSide::Target && exact != language)
        return -1;
    const auto found = std::ranges::find(normal, language, languagePart);
    return found == normal.end() ? -1 : static_cast<int>(found - normal.begin());
}

QString describeLanguages(const QStringList& offered) {
    constexpr int mostListed = 12;
    if (offered.size() == 1)
        return '"' + offered.front() + '"';
    return offered.size() <= mostListed ? offered.join(", ") : QString("%1 languages").arg(offered.size());
}

/// Marian's ">>xx<<" at the start of a text, or nothing.
QString leadingTag(const QString& text) {
    static const QRegularExpression tag("^>>[^<>]+<<");
    return text.startsWith(">>") ? tag.match(text).captured() : QString();
}

} // namespace

LanguageChoice LanguageChoice::among(const QStringList& own, Side side, const QString& wanted, const QString& usual) {
    if (own.isEmpty() || (own.size() == 1 && !isOneLanguage(own.front()))) {
        const QString code = normalLanguageCode(wanted.isEmpty() ? own.value(0) : wanted);
        return {code, side == Side::Target && !code.isEmpty() ? QStringList{code} : QStringList(),
                own.isEmpty() ? -1 : 0};
    }
    QStringList normal;
    for (const QString& code : own)
        normal << normalLanguageCode(code);
    QStringList offered; // of two tags for one language, the second keeps its own spelling
    for (int index = 0; index < own.size(); ++index)
        offered << (nearestLanguage(own, normal, side, normal[index]) == index ? normal : own)[index];

    const int index = wanted.isEmpty() ? std::max(0, nearestLanguage(own, normal, side, usual))
                                       : nearestLanguage(own, normal, side, wanted);
    const QString code = offered.value(index);
    offered.sort();
    if (index < 0)
        throw UsageError(QString("This model translates %1 %2, not \"%3\".")
                             .arg(side == Side::Source ? "from" : "into", describeLanguages(offered), wanted.left(40)));
    return {code, offered, index};
}

QString usualTarget(const LanguageChoice& from) {
    return from.code == "en" ? "de" : "en";
}

Languages Languages::unprompted(Vocabulary source, Vocabulary target, const QString& from, const QString& to,
                                const ModelOptions& options) {
    return {std::move(source), std::move(target), LanguageChoice::among({from}, LanguageSide::Source, options.from),
            LanguageChoice::among({to}, LanguageSide::Target, options.to)};
}

std::vector<Piece> Languages::sourcePieces(const QString& text) const {
    const QString tag = leadingTag(text);
    const auto skipped = static_cast<int>(surround || source.idOf(tag) == kNoToken ? 0 : tag.size());
    std::vector<Piece> pieces = source.encode(text.sliced(skipped));
    for (Piece& piece : pieces)
        piece.span = piece.span.moved(skipped);
    return pieces;
}

Languages::Surroundings Languages::around(const QString& text, const Context& context) const {
    if (surround)
        return surround(context);
    const QString tag = leadingTag(text);
    return {tag.isEmpty() || source.idOf(tag) == kNoToken ? prompt : std::vector{source.idOf(tag)}};
}

} // namespace beamscope
