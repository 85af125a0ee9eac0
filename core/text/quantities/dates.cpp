#include "core/text/quantities/calendar.h"
#include "core/text/quantities/numerals.h"

namespace beamscope::quantities {
namespace {

enum DateField { YearField = 1, MonthField, DayField };

bool isWithin(const std::optional<Quantity>& number, int least, int most) {
    return number && number->kind != Quantity::Kind::Code && number->value >= least && number->value <= most &&
           number->value == static_cast<int>(number->value) && !number->grouped;
}

/// Past a comma, and words such as "of the".
int afterDateLinks(const Scanner& text, int position) {
    position = text.afterSpaces(text.at(position) == ',' ? position + 1 : position);
    const Match link = text.word(position, {Role::Link});
    return link ? text.afterSpaces(link.end) : position;
}

/// "May" is a month in "in May".
bool isDoubtfulName(const Scanner& text, const Match& name) {
    return name->doubtful && !text.word(text.wordBefore(name.start).start, {Role::DateLead});
}

/// Each of these extends `date` if its field stands at `start`.
bool readDay(const Scanner& text, int start, Quantity& date) {
    const std::optional<Quantity> day = readNumeral(text, start);
    if (!isWithin(day, 1, 31) || (day->inWords() && day->kind != Quantity::Kind::Ordinal && day->value < 2) ||
        !text.isBoundary(day->span.end))
        return false;
    date.day = static_cast<int>(day->value);
    date.span.end = day->span.end;
    return true;
}

bool readYear(const Scanner& text, int start, Quantity& date) {
    const std::optional<Quantity> year = readNumeral(text, start);
    if (!isWithin(year, 1000, 2199) || year->doubtful)
        return false;
    const Match unit = text.next(year->span.end, {Role::Unit});
    if (unit && (unit->unit & unitsOf(Dimension::Duration)).none())
        return false;
    date.year = static_cast<int>(year->value);
    date.span.end = year->span.end;
    return true;
}

/// "15 March 2021" and "March 15th, 2021"
std::optional<Quantity> readNamedMonth(const Scanner& text, int start) {
    Quantity date{.kind = Quantity::Kind::Date, .span = {start, start}};
    Match month = text.word(start, {Role::Month});
    if (!month && readDay(text, start, date)) {
        const int end = date.span.end + (text.at(date.span.end) == '.' && text.lexicon.dayFirst ? 1 : 0);
        if (text.at(end) != ',')
            month = text.word(afterDateLinks(text, text.afterGap(end)), {Role::Month});
    }
    if (!month || text.word(month.start, {Role::Idiom}))
        return std::nullopt;
    date.month = static_cast<int>(month->value);
    date.span.end = month.end;

    if (date.day == 0 && !text.lexicon.dayFirst) {
        // An abbreviation may have a full stop that ICU does not give it.
        const int end = month.end + (month->brief && text.at(month.end) == '.' ? 1 : 0);
        Quantity longer = date;
        if (text.at(end) != ',' && readDay(text, afterDateLinks(text, end), longer) &&
            !readTime(text, text.afterSpaces(end))) {
            const Match field = text.word(longer.span.end, {Role::DateField});
            if (field && field->value == static_cast<int>(DayField))
                longer.span.end = field.end;
            if (field || !text.next(longer.span.end, {Role::Unit}))
                date = longer;
        }
    }
    readYear(text, afterDateLinks(text, date.span.end), date);
    date.doubtful = isDoubtfulName(text, month) && date.day == 0 && date.year == 0;
    return date;
}

/// "2021年3月15日". Without the month it is no date: "三日" is also three days.
std::optional<Quantity> readMarkedFields(const Scanner& text, int start) {
    Quantity date{.kind = Quantity::Kind::Date, .span = {start, start}};
    for (const auto& [field, value, least, most] : {std::tuple(YearField, &date.year, 1000, 2199),
                                                    {MonthField, &date.month, 1, 12},
                                                    {DayField, &date.day, 1, 31}}) {
        const std::optional<Quantity> number = readNumeral(text, text.afterSpaces(date.span.end));
        const Match mark = isWithin(number, least, most) ? text.next(number->span.end, {Role::DateField}) : Match();
        if (mark && mark->value == static_cast<int>(field)) {
            *value = static_cast<int>(number->value);
            date.span.end = mark.end;
        }
    }
    return date.month > 0 ? std::optional(date) : std::nullopt;
}

/// "2021-03-15" and "15.03.2021". English 3/4/2021 is March or April, by the country, and is left to be a Code.
std::optional<Quantity> readDateInDigits(const Scanner& text, int start) {
    int end = start;
    while (end < start + 11 &&
           (text.isDigit(end) || (QStringView(u"./-").contains(text.at(end)) && text.isDigit(end + 1))))
        ++end;
    const std::vector<double> groups = digitGroups(text, {start, end});
    if (groups.size() != 3 || end > start + 10 || std::ranges::max(groups) > 2199)
        return std::nullopt;
    const bool yearFirst = groups[0] >= 1000;
    const bool dayFirst = groups[0] > 12 || (text.lexicon.dayFirst && groups[1] <= 12);
    if (!yearFirst && (groups[2] < 1000 || (!dayFirst && groups[1] <= 12)))
        return std::nullopt;
    const Quantity date{.kind = Quantity::Kind::Date,
                        .span = {start, end},
                        .digits = {start, end},
                        .day = static_cast<int>(groups[yearFirst  ? 2
                                                       : dayFirst ? 0
                                                                  : 1]),
                        .month = static_cast<int>(groups[yearFirst || dayFirst ? 1 : 0]),
                        .year = static_cast<int>(groups[yearFirst ? 0 : 2])};
    return QDate::isValid(date.year, date.month, date.day) ? std::optional(date) : std::nullopt;
}

std::optional<Quantity> readDayOfYear(const Scanner& text, int start) {
    if (auto date = text.isDigit(start) ? readDateInDigits(text, start) : std::nullopt)
        return date;
    if (auto date = text.isWordLetter(start) ? std::nullopt : readMarkedFields(text, start))
        return date;
    return readNamedMonth(text, start);
}

} // namespace

std::optional<Quantity> readDate(const Scanner& text, int start) {
    std::optional<Quantity> plain = readDayOfYear(text, start);
    const Match weekday = text.word(start, {Role::Weekday});
    if (!weekday)
        return plain;
    const int end = weekday.end + (weekday->brief && text.at(weekday.end) == '.' ? 1 : 0);
    std::optional<Quantity> date = readDayOfYear(text, afterDateLinks(text, end));
    if (!date || date->day == 0) {
        if (plain && plain->span.end >= weekday.end && !plain->doubtful)
            return plain;
        date = {.kind = Quantity::Kind::Date, .span = {start, weekday.end}, .doubtful = isDoubtfulName(text, weekday)};
    }
    date->span.start = start;
    date->weekday = static_cast<int>(weekday->value);
    return date;
}

} // namespace beamscope::quantities
