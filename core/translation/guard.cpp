#include "core/translation/guard.h"

#include "core/text/kept_spans.h"
#include "core/text/words.h"
#include "core/translation/spelling.h"

#include <QRegularExpression>
#include <QSet>

#include <algorithm>

namespace beamscope {
namespace {

constexpr int kLongestPhrase = 16; ///< in words, of those whose repeats are counted

QStringList foldedWords(const QString& text) {
    QStringList words;
    for (const Span word : findWords(text))
        if (hasLetterOrDigit(word.of(text)))
            words << word.of(text).toCaseFolded();
    return words;
}

/// The most times in a row that any run of `shortest` to `longest` items occurs.
template <typename Sequence>
int mostRepeats(const Sequence& items, int shortest, int longest) {
    int most = 1;
    for (int period = shortest; period <= longest; ++period) {
        int matched = 0;
        for (qsizetype i = period; i < items.size(); ++i) {
            matched = items[i] == items[i - period] ? matched + 1 : 0;
            most = std::max(most, 1 + matched / period);
        }
    }
    return most;
}

bool runsAway(const QString& source, const QString& output) {
    const QStringList from = foldedWords(source);
    const QStringList to = foldedWords(output);
    // "die die" and "vous vous" are grammar, but not as the whole translation of a word or two.
    const int asked = mostRepeats(from, 1, kLongestPhrase);
    return to.size() > 2 * from.size() + 5 || mostRepeats(to, 1, 2) > std::max(asked, from.size() > 2 ? 2 : 1) ||
           mostRepeats(to, 3, kLongestPhrase) > asked ||
           mostRepeats(output, 1, kLongestPhrase) > std::max(4, mostRepeats(source, 1, kLongestPhrase));
}

bool keepsNumbers(const QString& source, const QString& output) {
    // Hours, decades, months and myriads are rightly written with other digits in other languages.
    static const QRegularExpression converted(R"(^( ?[ap]\.?m\b|'?s\b| ?[万亿千百月点折]))",
                                              QRegularExpression::CaseInsensitiveOption);
    return std::ranges::all_of(findNumbers(source), [&](Span number) {
        return containsNumber(output, number.of(source)) || source.mid(number.end, 6).contains(converted);
    });
}

/// Short codes such as B12 or x7-k9, which the model reads as they are.
bool keepsCodes(const QString& source, const QString& output) {
    static const QRegularExpression code(R"(\b(?:[A-Z]+\d|[a-z]\d|\d+[A-Z])[A-Za-z0-9]*+)");
    for (const QRegularExpressionMatch& match : code.globalMatch(source))
        if (!output.contains(match.captured()))
            return false;
    return true;
}

/// The signs that give a number its meaning. They may be spelt out.
bool keepsSigns(const QString& source, const QString& output) {
    const auto sign = [](const char* before, const char* after) {
        return std::pair(QRegularExpression(QString::fromUtf8(before)),
                         QRegularExpression(QString::fromUtf8(after), QRegularExpression::CaseInsensitiveOption));
    };
    static const std::array signs{sign(R"(\$ ?\d)", R"(\$|d[oó]l+ar|USD)"), sign(R"(€ ?\d|\d ?€)", "€|eur"),
                                  sign(R"(£ ?\d)", "£|GBP|pfund|pound|livre|lir"), sign(R"(\d ?%)", "%|[cz]ent|sută"),
                                  sign(R"((?<!\S)[-−]\d)", R"([-−–] ?\d|minus|moins)")};
    return std::ranges::all_of(signs,
                               [&](const auto& s) { return !source.contains(s.first) || output.contains(s.second); });
}

/// Whether an output leaves nearly all the ordinary words of a phrase as they were.
bool isCopy(const Masked& masked, const QString& output) {
    const QString source = masked.text().mid(masked.leadIn.size());
    QSet<QString> written;
    for (const Span word : findWords(output))
        if (output[word.start].isLetter())
            written << word.of(output);
    QSet<QString> plain;
    int names = 0; // which are meant to be copied
    for (const Span word : findWords(source)) {
        if (source[word.start].isLower())
            plain << word.of(source);
        else if (source[word.start].isUpper() && source[word.end - 1].isLetter())
            ++names;
    }
    const auto copied = std::ranges::count_if(plain, [&](const QString& word) { return written.contains(word); });
    return copied >= std::max(1, names) && 4 * copied >= 3 * plain.size() && written.size() > 1;
}

} // namespace

Defect defectOf(const Model& model, const Masked& masked, std::span<const Token> tokens) {
    const QString source = masked.text().mid(masked.leadIn.size());
    QString output = model.text(tokens);
    // A label that came back in another form could not be taken off again. A dash may simply be gone.
    if (masked.leadIn.contains(':') && masked.leadInLength(output) == 0)
        return Defect::StandIn;
    output.remove(0, masked.leadInLength(output));
    if (std::ranges::none_of(output, [](QChar c) { return c.isLetterOrNumber(); }))
        return Defect::Empty;
    if (runsAway(source, output))
        return Defect::Runaway;
    for (const Masked::Hidden& hidden : masked.hidden)
        if (!hidden.standIn.isEmpty() && !findStandIn(output, hidden.standIn))
            return Defect::StandIn;
    if (!keepsNumbers(source, output) || !keepsCodes(source, output) || !keepsSigns(source, output))
        return Defect::Number;
    for (int i = 0; i < tokens.size(); ++i)
        if (tokens[i] == model.unknownTarget() && spellUnknown(model.info().to, model.join(tokens), i).isEmpty())
            return Defect::Unknown;
    return Defect::None;
}

Defect blemishOf(const Masked& masked, const QString& output) {
    if (isCopy(masked, output))
        return Defect::Copy;
    const qsizetype words = foldedWords(masked.text().mid(masked.leadIn.size())).size();
    return words <= 2 && foldedWords(output.mid(masked.leadInLength(output))).size() > 2 * words ? Defect::Runaway
                                                                                                 : Defect::None;
}

bool repeatsItself(const QString& source) {
    const QStringList words = foldedWords(source);
    return mostRepeats(words, 1, 2) > 3 || mostRepeats(words, 3, kLongestPhrase) > 2;
}

QString describe(Defect defect) {
    switch (defect) {
    case Defect::Empty:
        return "The first answer was empty.";
    case Defect::Runaway:
        return "The first answer repeated itself or ran on.";
    case Defect::StandIn:
        return "The first answer lost a name, code or address.";
    case Defect::Number:
        return "The first answer lost or changed a number.";
    case Defect::Unknown:
        return "The first answer had a character that the model cannot write.";
    case Defect::Copy:
        return "The first answer was a copy of the source.";
    case Defect::None:
        break;
    }
    return {};
}

Constraints guardedConstraints(const Model& model, bool noRepeats) {
    return {.forbids = [unknown = model.unknownTarget(), end = model.endToken(), noRepeats](const Prefix& prefix,
                                                                                            Token next) {
        if (next == unknown || (next == end && prefix.length == 0) || (noRepeats && next == prefix.token))
            return true;
        for (const Prefix* earlier = &prefix; noRepeats && earlier->length > 1; earlier = earlier->parent.get())
            if (earlier->token == next && earlier->parent->token == prefix.token)
                return true;
        return false;
    }};
}

} // namespace beamscope
