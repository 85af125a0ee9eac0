#include "core/translation/guard.h"

#include "core/text/kept_spans.h"
#include "core/text/words.h"
#include "core/translation/spelling.h"

#include <QRegularExpression>

#include <algorithm>

namespace beamscope {
namespace {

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
    constexpr int longestPhrase = 16;
    // "die die" and "vous vous" are grammar, but not as the whole translation of a word or two.
    const int asked = mostRepeats(from, 1, longestPhrase);
    return to.size() > 2 * from.size() + 5 || mostRepeats(to, 1, 2) > std::max(asked, from.size() > 2 ? 2 : 1) ||
           mostRepeats(to, 3, longestPhrase) > asked ||
           mostRepeats(output, 1, longestPhrase) > std::max(4, mostRepeats(source, 1, longestPhrase));
}

bool keepsNumbers(const QString& source, const QString& output) {
    // Hours, decades, months and myriads are rightly written with other digits in other languages.
    static const QRegularExpression converted(R"(^( ?[ap]\.?m\b|'?s\b| ?[万亿千百月点折]))",
                                              QRegularExpression::CaseInsensitiveOption);
    return std::ranges::all_of(findNumbers(source), [&](Span number) {
        return containsNumber(output, number.of(source)) || source.mid(number.end, 6).contains(converted);
    });
}

} // namespace

Defect defectOf(const Model& model, const Masked& masked, std::span<const Token> tokens) {
    const QString output = model.text(tokens);
    if (std::ranges::none_of(output, [](QChar c) { return c.isLetterOrNumber(); }))
        return Defect::Empty;
    if (runsAway(masked.text(), output))
        return Defect::Runaway;
    for (const Masked::Hidden& hidden : masked.hidden)
        if (!hidden.standIn.isEmpty() && !findStandIn(output, hidden.standIn))
            return Defect::StandIn;
    if (!keepsNumbers(masked.text(), output))
        return Defect::Number;
    for (int i = 0; i < tokens.size(); ++i)
        if (tokens[i] == model.unknownTarget() && spellUnknown(model.info().to, model.join(tokens), i).isEmpty())
            return Defect::Unknown;
    return Defect::None;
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
