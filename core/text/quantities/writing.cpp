#include "core/text/quantities.h"

#include "core/text/quantities/lexicon.h"

#include <QTimeZone>

#include <cmath>

namespace beamscope {
namespace quantities {
namespace {

/// Style guides spell out numbers up to about here.
constexpr int kLargestInWords = 12;

QString writeNumber(const Quantity& number, const IcuFormats& formats) {
    const Unit* unit = firstUnit(number.unit);
    if (number.inWords() && unit == nullptr && number.value >= 2 && number.value <= kLargestInWords &&
        number.value == std::floor(number.value))
        return formats.spelled(number.value);

    IcuFormats::NumberStyle style{.unit = unit};
    // "1,2 Millionen" is clearer than its digits, but "1,234567 Millionen" is not.
    if (number.scale >= 1e4 && std::abs(number.value) >= 1e6 && std::fmod(std::round(number.value), 1e3) == 0)
        style.scale = IcuFormats::Scale::Long;
    if (number.scale == 1 && !number.inWords())
        style.decimals = number.decimals;
    style.grouped = number.grouped || ((number.scale > 1 || number.inWords()) && std::abs(number.value) >= 1e4);
    // A sign such as "$" does not say which dollar it is, and neither may its translation.
    if (number.isMoney())
        style.width = number.unit.count() > 1 ? IcuFormats::Width::Narrow : IcuFormats::Width::Short;
    else if (number.unitInWords)
        style.width = IcuFormats::Width::Full;
    if (!number.isMoney() || style.scale == IcuFormats::Scale::None)
        return formats.number(number.value, style);
    // Beside a currency, ICU would shorten the scale to a letter.
    return formats.number(std::copysign(1, number.value), {.unit = unit, .width = style.width})
        .replace('1', formats.number(std::abs(number.value), {.scale = style.scale}));
}

QString writeDate(const Quantity& date, const Lexicon& lexicon) {
    const IcuFormats& formats = lexicon.formats;
    constexpr int kLeapYear = 2024; // which begins on a Monday
    const auto written = [&formats](const QString& pattern, QDate day) {
        return formats.dates(pattern, {day.startOfDay(QTimeZone::utc())})[0];
    };
    if (date.month == 0)
        return written("cccc", QDate(kLeapYear, 1, date.weekday));
    const QDate day(date.year > 0 ? date.year : kLeapYear, date.month, std::max(1, date.day));
    if (!day.isValid())
        return {};
    // Where the day comes second, digits alone can be misread, so the month is named.
    const bool digits = !date.inWords() && lexicon.dayFirst;
    QString pattern = formats.patternFor(QString(date.year > 0 ? "y" : "") + (digits ? "MMdd" : "MMMM") +
                                         (date.weekday > 0 ? "EEEE" : "") + (date.day > 0 && !digits ? "d" : ""));
    if (date.weekday > 0) { // the one that the source names, whatever the calendar says
        const QString weekday = '\'' + written("EEEE", QDate(kLeapYear, 1, date.weekday)).replace('\'', "''") + '\'';
        pattern.replace("cccc", "EEEE").replace("EEEE", weekday);
    }
    return written(pattern, day);
}

QString bareDigits(QString text) {
    text = folded(text);
    return text.removeIf([](QChar character) { return !character.isDigit(); });
}

} // namespace
} // namespace quantities

QString writeQuantity(const Quantity& quantity, const QString& source, const QString& language) {
    using namespace quantities;
    const Lexicon& lexicon = Lexicon::of(language);
    QString text;
    if (quantity.kind == Quantity::Kind::Number && quantity.digits == quantity.span && !quantity.grouped &&
        quantity.decimals == 0) {
        text = folded(quantity.span.of(source)); // with its leading zeros
    } else if (quantity.kind == Quantity::Kind::Number) {
        text = writeNumber(quantity, lexicon.formats);
    } else if (quantity.kind == Quantity::Kind::Ordinal && std::abs(quantity.value) < 1e9) {
        text = lexicon.formats.ordinalsInDigits(static_cast<int>(quantity.value))[0];
    } else if (quantity.kind == Quantity::Kind::Time && quantity.unit.none()) {
        // Where the source does not say which half of the day it is, "5:30 AM" would invent it.
        const QString pattern =
            quantity.halfDayOpen && lexicon.timePattern.contains('a') ? "H:mm" : lexicon.timePattern;
        text = lexicon.formats.dates(pattern,
                                     {QDateTime::fromSecsSinceEpoch(qint64(quantity.value) * 60, QTimeZone::utc())})[0];
    } else if (quantity.kind == Quantity::Kind::Date) {
        text = writeDate(quantity, lexicon);
    }
    return text.isEmpty() ? quantity.span.of(source) : text;
}

std::vector<Replacement> localiseNumbers(const QString& source, const QString& from, const QString& translation,
                                         const QString& to) {
    using namespace quantities;
    if (std::ranges::none_of(translation, [](QChar character) { return character.isDigit(); }))
        return {};
    const auto isNumberOrCode = [](const Quantity& quantity) {
        return !quantity.inWords() &&
               (quantity.kind == Quantity::Kind::Number || quantity.kind == Quantity::Kind::Code);
    };
    // How each run of digits should be written. Empty where the source has two numbers with the same digits.
    QHash<QString, QString> right;
    for (const Quantity& number : findQuantities(source, from)) {
        if (!isNumberOrCode(number))
            continue;
        QString text = number.digits.of(source);
        const QString digits = bareDigits(text);
        if (number.kind == Quantity::Kind::Number && (number.grouped || number.decimals > 0))
            text = Lexicon::of(to).formats.number(digits.toDouble() / std::pow(10.0, number.decimals),
                                                  {.decimals = number.decimals, .grouped = number.grouped});
        // A scale may rightly have moved the separator: 1.5 billion is 15亿.
        const QString key = digits + 'x' + QString::number(number.scale);
        right[key] = right.value(key, text) == text ? text : QString();
    }
    std::vector<Replacement> replacements;
    for (const Quantity& number : findQuantities(translation, to)) {
        const QString written = number.digits.of(translation);
        const QString wanted = right.value(bareDigits(written) + 'x' + QString::number(number.scale));
        if (isNumberOrCode(number) && !wanted.isEmpty() && wanted != written)
            replacements.push_back({number.digits, wanted});
    }
    return replacements;
}

} // namespace beamscope
