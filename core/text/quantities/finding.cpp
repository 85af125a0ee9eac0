#include "core/text/quantities.h"

#include "core/text/quantities/calendar.h"
#include "core/text/quantities/numerals.h"

namespace beamscope {
namespace quantities {
namespace {

bool isMinusSign(const Scanner& text, int position) {
    if (text.at(position) != '-' && text.at(position) != u'–')
        return false;
    // Anywhere else it is a hyphen, a range or the mark of a list.
    const QChar before = text.at(position - 1);
    if (text.original[position] == u'−' || before == '(')
        return !text.isDigit(position - 1);
    if (before == ' ')
        return !text.isDigit(position - 2) && text.at(position - 2) != '%';
    return position > 0 ? before.isLetter() && !text.isWordLetter(position - 1) : text.at(position) == '-';
}

/// Whether "2.5" names a version or a clause. Only what stands around it can tell.
bool isLabelled(const Scanner& text, const Quantity& number) {
    if (number.decimals == 0 || number.grouped || !text.isDigit(number.span.start) || number.span != number.digits ||
        text.at(number.digits.end - number.decimals - 1) != '.')
        return false;
    if (text.lexicon.decimalSeparator != '.' && text.at(number.span.end) == '.')
        return true; // "am 8.8."
    const Span before = text.wordBefore(number.span.start);
    if (before.length() == 0) {
        const int next = text.afterSpaces(number.span.end + (text.at(number.span.end) == '.' ? 1 : 0));
        return next < text.size() && text.original[next].isUpper();
    }
    if (text.word(before.start, {Role::Label}))
        return true;
    const bool capital = std::ranges::any_of(before.of(text.original), [](QChar letter) { return letter.isUpper(); });
    return capital && text.isWordLetter(before.end - 1) && !text.word(before.start, {Role::Quantifier});
}

Quantity codeAt(const Scanner& text, Span span) {
    Quantity code{.kind = Quantity::Kind::Code, .span = span, .digits = span, .readings = digitGroups(text, span)};
    if (const std::optional<Quantity> number = readDigits(text, span.start); number && number->span == span)
        code.value = number->value;
    return code;
}

/// Digits that are joined to letters or to other digits: "A380", "3/4/2021", "1:02:03".
std::optional<Quantity> readCode(const Scanner& text, int start) {
    if (!text.isDigit(start))
        return std::nullopt;
    int end = start;
    int joints = 0;
    for (; text.isDigit(end) || (QStringView(u"./:").contains(text.at(end)) && text.isDigit(end + 1)); ++end)
        joints += text.at(end) == '/' || text.at(end) == ':' ? 1 : 0;
    const bool afterLetter = text.isWordLetter(start - 1);
    return afterLetter || joints > 1 ? std::optional(codeAt(text, {start, end})) : std::nullopt;
}

/// "1/2" and "2 1/2". It may be a date or a score too, so it is a Code that can be read as its value.
std::optional<Quantity> readFraction(const Scanner& text, int start) {
    const std::optional<Quantity> whole = readDigits(text, start);
    const int top = whole && text.at(whole->span.end) == ' ' ? whole->span.end + 1 : start;
    if (!text.isDigit(top) || text.at(top + 1) != '/' || !text.isDigit(top + 2) || text.isDigit(top + 3) ||
        text.at(top) >= text.at(top + 2))
        return std::nullopt;
    Quantity fraction = codeAt(text, {start, top + 3});
    fraction.value =
        (top > start ? whole->value : 0) + double(text.at(top).digitValue()) / text.at(top + 2).digitValue();
    return fraction;
}

void readUnitAfter(const Scanner& text, Quantity& number) {
    const int start = text.afterGap(number.span.end);
    Match unit = text.word(start, {Role::Unit});
    if (const Match link = text.part(start, {Role::Link}); !unit && link && number.scale > 1)
        unit = text.next(link.end, {Role::Unit}); // "3 millions d'euros"
    // "5 in total" has no inches, and "the 1980s" no seconds. Nor is a symbol the unit of a word: "one t".
    const bool doubtful =
        unit && (unit->doubtful || (unit->brief && number.inWords() && text.isWordLetter(unit.start)));
    if (!unit || doubtful || (number.unit.any() && (number.unit & unit->unit).none()) ||
        (text.at(unit.end) == '\'' && text.isWordLetter(unit.end + 1) && unit->brief))
        return;
    if (text.isDigit(unit.end) && text.word(unit.start, {Role::UnitBefore}))
        return; // it belongs to the next number: "in 2020 $5"
    number.unit = number.unit.any() ? number.unit & unit->unit : unit->unit;
    number.unitInWords = !unit->brief;
    number.span.end = unit.end;
    if (const Match half = text.next(unit.end, {Role::Fraction})) // "two years and a half"
        number.readings.push_back(number.value + half->value);
}

/// In Chinese and Japanese a single numeral is part of many words: 四川, 三明治.
bool isLoneCharacter(const Scanner& text, const Quantity& number) {
    return number.inWords() && number.numeral.length() == 1 && number.unit.none() &&
           !text.word(number.span.end, {Role::Counter});
}

/// A capital in the middle of a sentence marks a name or an idiom: "Otto Ritter", "außer Acht".
bool isCapitalisedWord(const Scanner& text, const Quantity& number) {
    const Span before = text.wordBefore(number.span.start);
    return number.inWords() && number.span.end == text.endOfWord(number.span.start) && number.span.length() > 1 &&
           text.original[number.span.start].isUpper() && text.original[number.span.start + 1].isLower() &&
           text.isWordLetter(before.end - 1) && text.original[before.start].isLower();
}

std::optional<Quantity> readNumber(const Scanner& text, int start) {
    int position = start;
    const Match prefix = text.word(position, {Role::OrdinalPrefix, Role::Vague, Role::Minus});
    bool negative = prefix && prefix->role == Role::Minus;
    if (prefix) {
        position = text.afterSpaces(prefix.end);
    } else if (isMinusSign(text, position)) {
        negative = true;
        ++position;
    }
    const Match unit = text.word(position, {Role::UnitBefore});
    if (unit) {
        position = text.afterSpaces(unit.end);
        if (text.at(position) == '-' && !text.isWordLetter(position - 1)) {
            negative = true;
            ++position;
        }
    }
    const bool money = unit && (unit->unit & unitsOf(Dimension::Money)).any();
    std::optional<Quantity> number = readNumeral(text, position, money);
    if (!number || (number->inWords() && (money || (negative && !prefix))))
        return std::nullopt;
    if (number->kind == Quantity::Kind::Code)
        return position == start ? number : std::nullopt;

    if (negative) {
        number->value = -number->value;
        number->foreignValue = -number->foreignValue;
    }
    number->span.start = start;
    if (unit)
        number->unit = unit->unit;
    else
        number->numeral.start = start;
    if (prefix && prefix->role == Role::OrdinalPrefix)
        number->kind = Quantity::Kind::Ordinal;
    if (number->kind == Quantity::Kind::Number && text.isBoundary(number->span.end))
        readUnitAfter(text, *number);
    const int afterWord = text.endOfWord(text.afterSpaces(number->span.end)); // "degrees"
    if (text.next(number->span.end, {Role::BelowZero}) || text.next(afterWord, {Role::BelowZero}))
        number->readings.push_back(-number->value);
    if (isLabelled(text, *number))
        return codeAt(text, number->digits);
    if ((prefix && prefix->role == Role::Vague) || isLoneCharacter(text, *number) || isCapitalisedWord(text, *number))
        number->doubtful = true;
    return number;
}

/// "XIX" and "XIXe"
std::optional<Quantity> readRomanNumeral(const Scanner& text, int start) {
    int value = 0;
    int end = start;
    for (int last = 0; end < std::min(text.size(), start + 8); ++end) {
        const QChar letter = text.original[end];
        const int digit = letter == 'I' ? 1 : letter == 'V' ? 5 : letter == 'X' ? 10 : 0;
        if (digit == 0)
            break;
        value += digit > last ? digit - 2 * last : digit;
        last = digit;
    }
    if (value <= 1 || !(text.isBoundary(end) || text.word(end, {Role::OrdinalSuffix})))
        return std::nullopt;
    return Quantity{.span = {start, end}, .numeral = {start, end}, .value = double(value), .doubtful = true};
}

/// A word that may stand for a number, the start of one such as "Freitagabend", or a unit on its own.
std::optional<Quantity> readLoneWord(const Scanner& text, int start) {
    if (const Match hint = text.word(start, {Role::Hint}))
        return Quantity{
            .span = {start, hint.end}, .numeral = {start, hint.end}, .value = hint->value, .doubtful = true};
    if (const Match name = text.part(start, {Role::Month, Role::Weekday}); name && !name->brief) {
        Quantity date{.kind = Quantity::Kind::Date, .span = {start, name.end}, .doubtful = true};
        (name->role == Role::Month ? date.month : date.weekday) = static_cast<int>(name->value);
        return date;
    }
    const Match unit = text.word(start, {Role::Unit});
    if (!unit || (unit->brief && unit.end - start < 3 && text.isWordLetter(start)))
        return std::nullopt;
    return Quantity{.kind = Quantity::Kind::Unit, .span = {start, unit.end}, .unit = unit->unit, .doubtful = true};
}

/// The reading that takes in most of the text. Of equal ones, a sure one, and then the earlier in this list.
std::optional<Quantity> readQuantity(const Scanner& text, int start) {
    std::optional<Quantity> best;
    for (const auto read : {readDate, readCode, readFraction, readTime, readNumber, readLoneWord}) {
        std::optional<Quantity> found = read(text, start);
        if (found &&
            (!best || std::pair(found->span.end, !found->doubtful) > std::pair(best->span.end, !best->doubtful)))
            best = std::move(found);
        if (best && best->kind == Quantity::Kind::Code && text.isWordLetter(start - 1))
            break;
    }
    return best;
}

/// An abbreviation's full stop may end the sentence too, and must then outlast a replacement.
void leaveFullStop(const Scanner& text, Quantity& quantity) {
    int next = quantity.span.end;
    while (next < quantity.span.end + 3 && QStringView(u" \"'”»)").contains(text.at(next)))
        ++next;
    if (text.at(quantity.span.end - 1) == '.' && next >= text.size()) {
        --quantity.span.end;
        quantity.numeral.end = std::min(quantity.numeral.end, quantity.span.end);
    }
}

bool isRange(const Scanner& text, const Quantity& first, const Quantity& second) {
    int position = text.afterSpaces(first.span.end);
    if (QStringView(u"-–—~/、").contains(text.at(position)))
        ++position;
    else
        position = text.word(position, {Role::Range}).end;
    return text.afterSpaces(position) == second.span.start && position > first.span.end;
}

} // namespace
} // namespace quantities

bool Quantity::isMoney() const {
    static const UnitSet currencies = quantities::unitsOf(quantities::Dimension::Money);
    return unit.any() && (unit & ~currencies).none();
}

Quantity Quantity::withoutUnit() const {
    Quantity plain = *this;
    if (kind == Kind::Number) {
        plain.span = numeral;
        plain.unit.reset();
    }
    return plain;
}

std::vector<Quantity> findQuantities(const QString& text, const QString& language) {
    using namespace quantities;
    const Scanner scanner(text, language);
    std::vector<Quantity> found;
    for (int position = 0; position < scanner.size();) {
        const QChar first = scanner.at(position);
        std::optional<Quantity> quantity;
        if (scanner.isDigit(position) || scanner.isDigit(position + 1) || first == '-' || first == u'–' ||
            scanner.startsTerm(position))
            quantity = readQuantity(scanner, position);
        if (!quantity)
            quantity = readRomanNumeral(scanner, position);
        if (const Match idiom = scanner.word(position, {Role::Idiom});
            idiom && (!quantity || idiom.end >= quantity->span.end)) {
            position = idiom.end;
        } else if (quantity) {
            position = scanner.isBoundary(quantity->span.end) ? quantity->span.end : scanner.endOfWord(position);
            position = std::max(position, quantity->span.end);
            leaveFullStop(scanner, *quantity);
            if (!found.empty())
                found.back().opensRange = isRange(scanner, found.back(), *quantity);
            found.push_back(*std::move(quantity));
        } else {
            position = std::max(position + 1, scanner.endOfWord(position));
        }
    }
    return found;
}

} // namespace beamscope
