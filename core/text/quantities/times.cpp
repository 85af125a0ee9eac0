#include "core/text/quantities/calendar.h"
#include "core/text/quantities/numerals.h"

#include <cmath>

namespace beamscope::quantities {
namespace {

constexpr int kMinutesInDay = 24 * 60;

struct ClockField {
    int value = -1;
    int end = 0;
    bool inWords = false;

    explicit operator bool() const { return value >= 0; }
};

/// One or two digits, or a number word, up to `most`.
ClockField readClockField(const Scanner& text, int start, int most) {
    ClockField field;
    if (text.isDigit(start)) {
        const int end = text.isDigit(start + 1) ? start + 2 : start + 1;
        if (!text.isDigit(end))
            field = {static_cast<int>(digitGroups(text, {start, end})[0]), end};
    } else if (const Match word = text.word(start, {Role::Cardinal}); word && word->value == std::floor(word->value)) {
        field = {static_cast<int>(word->value), word.end, true};
    }
    return field.value <= most ? field : ClockField();
}

/// Of the two times that a twelve-hour clock may mean, the one nearer to the middle of the period.
int withinPeriod(int minutes, double middle) {
    const int morning = (minutes + kMinutesInDay) % (kMinutesInDay / 2);
    const bool near = std::abs(std::remainder(morning + 0.5 - middle * 60, kMinutesInDay)) < kMinutesInDay / 4.0;
    return near ? morning : morning + kMinutesInDay / 2;
}

} // namespace

std::optional<Quantity> readTime(const Scanner& text, int start) {
    Match period = text.word(start, {Role::DayPeriod});
    if (period && text.isWordLetter(start) && period.end - start <= 4)
        period = {}; // "a.m." follows its hour, and "I am 5" is no time
    int position = period ? text.afterSpaces(period.end) : start;
    const Match before = text.word(position, {Role::ClockBefore});
    if (before)
        position = text.afterSpaces(before.end);

    ClockField hour = readClockField(text, position, 24);
    if (hour && period && hour.value == 12 && text.word(start, {Role::NamedTime}))
        period = {};
    const Match named = hour ? Match() : text.word(before ? position : start, {Role::NamedTime});
    if (named)
        hour = {static_cast<int>(named->value), named.end, true};
    if (!hour)
        return std::nullopt;
    position = hour.end;

    // Minutes follow a separator ("5:30", "5.30 pm") or the word for the hour ("17 h 30", "三点十分").
    ClockField minute;
    const QChar separator = text.at(position);
    if (!hour.inWords && (separator == ':' || separator == '.') && text.isDigit(position + 2))
        minute = readClockField(text, position + 1, 59);
    const bool colon = minute && separator == ':';
    if (minute)
        position = minute.end;
    if (QStringView(u":.,").contains(text.at(position)) && text.isDigit(position + 1))
        return std::nullopt;

    const Match hourWord = text.next(position, {Role::Hour});
    // "点" is an hour, but "5点钟" is longer, and "5 horas" may be a duration as well.
    const Match unit = text.next(position, {Role::Unit});
    if (hourWord && unit.end > hourWord.end)
        return std::nullopt;
    if (hourWord)
        position = hourWord.end;
    const Match after = minute ? Match() : text.next(position, {Role::ClockAfter});
    if (after) {
        position = after.end;
    } else if (!minute && (hourWord || (hour.inWords && text.lexicon.pairedYears))) {
        const ClockField following = readClockField(text, text.afterGap(position), 59);
        const Match minuteWord = text.next(following.end, {Role::Minute});
        const bool alone = following.end - text.afterGap(position) == 2 || following.value >= 10;
        if (following && (minuteWord || (alone && !text.next(following.end, {Role::Unit, Role::Month})))) {
            minute = following;
            position = minuteWord ? minuteWord.end : following.end;
        }
    }
    const Match periodAfter = period ? Match() : text.next(position, {Role::DayPeriod});
    if (periodAfter) {
        period = periodAfter;
        position = period.end;
    }
    const bool spoken =
        (before && !before->doubtful) ||
        (hour.inWords && minute && text.word(text.wordBefore(start).start, {Role::DateLead})); // "at seven thirty"
    if (!colon && !hourWord && !period && !named && !before && !spoken && !(after && !after->doubtful))
        return std::nullopt;
    if (before && !hourWord && !period && text.next(position, {Role::Unit, Role::Scale}))
        return std::nullopt; // "eine halbe Million", "ten to twelve years"

    int minutes = hour.value * 60 + std::max(0, minute.value);
    if (period && hour.value <= 12 && !named)
        minutes = withinPeriod(minutes, period->value);
    minutes += static_cast<int>(before ? before->value : after ? after->value : 0);
    Quantity time{.kind = Quantity::Kind::Time, .span = {start, position}};
    time.value = (minutes + kMinutesInDay) % kMinutesInDay;
    time.digits = hour.inWords ? Span() : time.span;
    time.halfDayOpen = !period && !named && hour.value >= 1 && hour.value <= 12 && text.at(start) != '0';
    const bool marked = colon || spoken || (period && (hourWord || !hour.inWords)) ||
                        (hourWord && !(hour.inWords && hourWord->doubtful));
    time.doubtful = named ? named->doubtful : !marked;
    // As plain numbers: a score of 2:10, a price of 5.30, a shift of "12 heures".
    time.readings = {double(hour.value)};
    if (minute)
        time.readings.insert(time.readings.end(), {double(minute.value), hour.value + minute.value / 100.0});
    if (hourWord && unit.end == hourWord.end && !period) {
        time.unit = unit->unit;
        time.readings.push_back(hour.value + (after ? after->value : std::max(0, minute.value)) / 60);
    }
    time.twelveHourClock = text.lexicon.twelveHours || hour.inWords || spoken;
    return time;
}

} // namespace beamscope::quantities
