#include "core/text/quantities/numerals.h"

#include <cmath>
#include <numeric>

namespace beamscope::quantities {
namespace {

constexpr int kMostParts = 24;

/// A number in words as far as it has been read: "two million | three hundred | five".
class SpokenSum {
public:
    bool empty() const { return groups_.empty(); }
    double value() const {
        return std::accumulate(groups_.begin(), groups_.end(), 0.0, [](double sum, Group g) { return sum + g.value; });
    }
    double largestScale() const { return empty() ? 1 : groups_.front().scale; }
    bool endsInScale() const { return !empty() && groups_.back().scale > 1; }

    bool add(double value, bool inDigits) {
        if (!empty() && (value >= room_ || value == 0))
            return false;
        groups_.push_back({value, 1});
        // "Twenty" leaves room for the ones, and "two hundred" for the tens.
        room_ = inDigits || value < 20 ? 1 : std::fmod(value, 100) == 0 ? 100 : std::fmod(value, 10) == 0 ? 10 : 1;
        return true;
    }

    bool multiply(double scale) {
        double count = 0;
        auto kept = groups_.end();
        for (; kept != groups_.begin() && kept[-1].scale < scale; --kept)
            count += kept[-1].value;
        if (kept != groups_.begin() && kept[-1].scale == scale)
            return false;
        if (kept == groups_.end())
            count = 1;
        groups_.erase(kept, groups_.end());
        groups_.push_back({count * scale, scale});
        room_ = scale;
        return true;
    }

    /// "Two and a half million" and "a million and a half".
    bool addFraction(double fraction) {
        if (empty())
            return false;
        groups_.back().value += fraction * groups_.back().scale;
        room_ = 0;
        return true;
    }

private:
    struct Group {
        double value;
        double scale;
    };
    std::vector<Group> groups_;
    double room_ = 0;
};

struct SpokenDigits {
    double value = 0;
    int count = 0;
    int end = 0;
};

/// "Eight eight eight", "二〇一七", and what follows "point".
SpokenDigits readSpokenDigits(const Scanner& text, int start) {
    SpokenDigits digits{.end = start};
    while (digits.count < 15) {
        const Match digit = text.next(digits.end, {Role::Cardinal});
        if (!digit || digit->value > 9 || digit->value != std::floor(digit->value))
            break;
        digits = {digits.value * 10 + digit->value, digits.count + 1, digit.end};
    }
    return digits;
}

/// Reads on from `number`, which is empty or in digits, for as long as the words make one number.
void readNumberWords(const Scanner& text, Quantity& number, bool money) {
    SpokenSum sum;
    int parts = 0;
    if (!number.inWords()) {
        sum.add(number.value, true);
        parts = 1;
    }
    Quantity beforeCardinal = number;
    for (int position = number.span.end; parts < kMostParts; ++parts) {
        int start = sum.empty() ? position : text.afterGap(position);
        const auto partAt = [&](int at) { // French "cent" is a number by itself, and a scale after one
            const Match any = text.part(at, {Role::Scale, Role::Cardinal, Role::Ordinal, Role::Fraction});
            const Match scale = text.part(at, {Role::Scale});
            return scale.end == any.end && !sum.empty() && !sum.endsInScale() ? scale : any;
        };
        if (text.at(position) == ',' && number.inWords() && sum.endsInScale() && sum.value() >= 1000) {
            const Match count = text.next(position + 1, {Role::Cardinal}); // "two thousand, five hundred"
            start = count && text.next(count.end, {Role::Scale}) ? count.start : start;
        }
        Match part = partAt(start);
        if (const Match joiner = text.part(start, {Role::Joiner}); joiner && joiner.end >= part.end && !sum.empty())
            part = partAt(start = text.afterGap(joiner.end));
        if (const Match scale = text.word(start, {Role::MoneyScale}); scale.end > part.end && scale)
            if (money || text.next(scale.end, {Role::UnitBefore})) // "$5m", "5 M€"
                part = scale;

        Quantity longer = number;
        bool fits = false;
        if (const auto digits = sum.endsInScale() && start == position ? readDigits(text, start) : std::nullopt) {
            fits = digits->kind == Quantity::Kind::Number && sum.add(digits->value, true); // "3万5000"
            part.end = digits->span.end;
        } else if (const Match point = text.word(start, {Role::Point}); point && number.inWords() && !sum.empty()) {
            const SpokenDigits decimals = readSpokenDigits(text, point.end);
            const bool clock = text.part(decimals.end, {Role::Minute, Role::ClockAfter}) ||
                               text.part(point.end, {Role::ClockAfter}); // "点" is also "o'clock"
            fits = decimals.count > 0 && !clock && sum.addFraction(decimals.value / std::pow(10.0, decimals.count));
            part.end = decimals.end;
        } else if (!part) {
            break;
        } else if (part->role == Role::Fraction) {
            fits = sum.addFraction(part->value);
        } else if (part->role == Role::Scale || part->role == Role::MoneyScale) {
            // In "between one hundred and two hundred", "two" was never part of the first number.
            const bool counted = !sum.empty() && !sum.endsInScale();
            // French "46 cents" is money, and Czech "5 mil" is miles.
            const bool unit = !number.inWords() && start > position &&
                              (part->value == 100 || text.word(start, {Role::Unit}).end >= part.end);
            fits = !unit && (!sum.empty() || !part->brief) && sum.multiply(part->value);
            if (!fits && counted)
                number = beforeCardinal;
        } else {
            beforeCardinal = number;
            // In "treinta segundos", the second word is the unit. After "2 million", "three" begins something new.
            const bool apart = !sum.empty() && (text.word(start, {Role::Unit}).end >= part.end ||
                                                (!number.inWords() && start > position));
            fits = !apart && sum.add(part->value, false);
            longer.kind = part->role == Role::Ordinal ? Quantity::Kind::Ordinal : Quantity::Kind::Number;
        }
        if (!fits)
            break;

        position = longer.span.end = part.end;
        longer.value = sum.value();
        longer.scale = sum.largestScale();
        // A scale alone is a rough number as often as an exact one: "millions".
        longer.doubtful = parts == 0 && (part->doubtful || part->role == Role::Scale);
        if (text.isBoundary(position)) {
            number = longer;
        } else if (number.inWords() && number.span.end < start + 1 && position - number.span.start >= 3 &&
                   (number.span.length() == 0 || !text.isBoundary(number.span.end))) {
            number = longer; // the start of a compound, such as "zweijährig", or of any word, such as "tenant"
            number.doubtful = true;
        }
        if (longer.kind == Quantity::Kind::Ordinal)
            break;
    }
}

/// The words may be read another way, which then wins: digit by digit, or as a year.
void readAsDigitsOrYear(const Scanner& text, Quantity& number) {
    const SpokenDigits digits = readSpokenDigits(text, number.span.start);
    if (digits.count >= 3) {
        number = {.span = {number.span.start, digits.end}, .value = digits.value};
    } else if (digits.count == 2 && !text.isWordLetter(number.span.start) && digits.end > number.span.end) {
        number.doubtful = true; // "三四个" is three or four
        number.readings.push_back(digits.value);
    } else if (text.lexicon.pairedYears && number.value >= 16 && number.value <= 20) {
        const Match rest = text.word(text.afterGap(number.span.end), {Role::Cardinal});
        if (rest && rest->value >= 10 && rest->value < 100)
            number = {.span = {number.span.start, rest.end}, .value = number.value * 100 + rest->value};
    }
}

} // namespace

std::optional<Quantity> readNumeral(const Scanner& text, int start, bool money) {
    Quantity number = readDigits(text, start).value_or(Quantity{.span = {start, start}});
    if (number.kind == Quantity::Kind::Code)
        return number;
    if (!number.inWords() && number.decimals == 0) {
        // A full stop marks an ordinal in some languages, but ends a sentence in all of them.
        const Match suffix = text.word(number.span.end, {Role::OrdinalSuffix});
        if (suffix && suffix.end > suffix.start + (text.at(suffix.start) == '.' ? 1 : 0)) {
            number.kind = Quantity::Kind::Ordinal;
            number.numeral.end = number.span.end = suffix.end;
            return number;
        }
    }
    readNumberWords(text, number, money);
    if (number.span.length() == 0)
        return std::nullopt;
    if (number.inWords() && number.kind == Quantity::Kind::Number && text.isBoundary(number.span.end))
        readAsDigitsOrYear(text, number);
    number.foreignValue *= number.scale;
    for (double& reading : number.readings)
        reading *= number.scale;
    if (const Match scale = text.word(number.span.end, {Role::MoneyScale}); scale && !number.inWords())
        number.readings.push_back(number.value * scale->value); // "1.7m" is metres or people
    number.numeral = number.span;
    return number;
}

} // namespace beamscope::quantities
