#include "core/lessons/prose.h"

#include <QRegularExpression>

#include <algorithm>
#include <cmath>

namespace beamscope {
namespace {

/// `format` is "%", a number of decimals, or empty for two unless the number is whole.
QString proseNumber(double value, const QString& format) {
    if (format == "%") {
        // Small probabilities keep two digits, so that they never read as 0%.
        const double percent = 100 * value;
        const int decimals = percent > 0 && percent < 10
                                 ? std::min(8, 1 - static_cast<int>(std::floor(std::log10(std::max(percent, 1e-9)))))
                                 : 0;
        return proseNumber(percent, QString::number(decimals)) + '%';
    }
    const int decimals = !format.isEmpty() ? format.toInt() : value == std::round(value) ? 0 : 2;
    const QString digits = QString::number(std::abs(value), 'f', decimals);
    return value < 0 && digits.toDouble() != 0 ? "−" + digits : digits;
}

} // namespace

QString Narration::plainText() const {
    QString text;
    for (const Part& part : parts)
        text += part.text;
    return text;
}

Prose Prose::parse(const QString& text, const QStringList& searches, const std::vector<Gloss>& glosses) {
    static const QRegularExpression claim(R"(\[\[([^\[\]|]+)\|([^\[\]|]+)\]\])");
    Prose prose;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : claim.globalMatch(text)) {
        prose.add(text.mid(done, match.capturedStart() - done), -1, searches, glosses);
        prose.add(match.captured(1), static_cast<int>(prose.claims_.size()), searches, glosses);
        prose.claims_.push_back(Expression::parseCondition(match.captured(2), searches));
        done = match.capturedEnd();
    }
    prose.add(text.mid(done), -1, searches, glosses);
    return prose;
}

void Prose::add(const QString& text, int claim, const QStringList& searches, const std::vector<Gloss>& glosses) {
    static const QRegularExpression mark(
        R"(\{(?<value>[^{}]+?)(?::(?<format>[%0-6]))?\}|<<(?<word>[^<>]+)>>|\*\*(?<strong>[^*{}<>]+)\*\*)"
        R"(|(?<stray>[{}]|\[\[|\]\]|<<|>>|\*\*))");
    using Style = Narration::Style;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : mark.globalMatch(text)) {
        parts_.push_back({text.mid(done, match.capturedStart() - done), Style::Plain, {}, claim});
        done = match.capturedEnd();
        if (match.hasCaptured("stray"))
            throw UsageError(QString("\"%1\" opens or closes nothing, near \"%2\". The marks are {value}, "
                                     "[[words|condition]], <<word>> and **words**.")
                                 .arg(match.captured(), text.mid(std::max<qsizetype>(0, done - 20), 40)));
        if (match.hasCaptured("strong")) {
            parts_.push_back({match.captured("strong"), Style::Strong, {}, claim});
        } else if (match.hasCaptured("word")) {
            const auto gloss = std::ranges::find(glosses, match.captured("word"), &Gloss::word);
            if (gloss == glosses.end())
                throw UsageError(
                    QString("%1 is not among the \"words\" of the step's sentence.").arg(match.captured()));
            const QString reading = gloss->reading.isEmpty() ? "" : gloss->reading + ", ";
            parts_.push_back({gloss->word, Style::Strong, {}, claim});
            parts_.push_back({QString(" (%1%2)").arg(reading, gloss->meaning), Style::Aside, {}, claim});
        } else {
            const Expression value = Expression::parse(match.captured("value"), searches);
            if (value.type == FactType::Truth)
                throw UsageError(QString("%1 is a condition, which belongs in a claim.").arg(match.captured()));
            const Style style = value.type == FactType::Text ? Style::Quote : Style::Number;
            parts_.push_back({match.captured("format"), style, value, claim});
        }
    }
    parts_.push_back({text.mid(done), Style::Plain, {}, claim});
}

Narration Prose::render(const Facts& facts) const {
    Narration narration{.claims = static_cast<int>(claims_.size())};
    std::vector<QString> wording(claims_.size());
    std::vector<bool> holds;
    holds.reserve(claims_.size());
    for (const Expression& claim : claims_)
        holds.push_back(claim.holds(facts));

    for (const Part& part : parts_) {
        Narration::Part shown{part.text, part.style, part.claim >= 0 && !holds[part.claim]};
        try {
            if (part.value && part.value->type == FactType::Text)
                shown.text = "“" + std::get<QString>(part.value->value(facts)) + "”";
            else if (part.value)
                shown.text = proseNumber(std::get<double>(part.value->value(facts)), part.text);
        } catch (const Error& error) {
            shown = {"?", part.style, true};
            narration.faults << QString("{%1}: %2").arg(part.value->source, error.what());
        }
        if (part.claim >= 0)
            wording[part.claim] += shown.text;
        narration.parts.push_back(shown);
    }
    for (std::size_t claim = 0; claim < claims_.size(); ++claim)
        if (!holds[claim])
            narration.faults
                << QString("\"%1\" does not hold: %2").arg(wording[claim], claims_[claim].source.trimmed());
    return narration;
}

} // namespace beamscope
