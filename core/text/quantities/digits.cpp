#include "core/text/quantities/numerals.h"

#include <cmath>

namespace beamscope::quantities {
namespace {

/// A double holds no more digits than this exactly.
constexpr int kExactDigits = 15;

int endOfDigits(const Scanner& text, int position) {
    while (text.isDigit(position))
        ++position;
    return position;
}

double valueOfDigits(const Scanner& text, Span span) {
    double value = 0;
    for (int i = span.start; i < span.end; ++i)
        if (text.isDigit(i))
            value = value * 10 + text.at(i).digitValue();
    return value;
}

std::vector<Span> separatedGroups(const Scanner& text, int start) {
    std::vector<Span> groups{{start, endOfDigits(text, start)}};
    bool thousands = groups[0].length() <= 3 && text.at(start) != '0';
    while (text.isDigit(groups.back().end + 1)) {
        const QChar separator = text.at(groups.back().end);
        const bool onlyGroups = separator == ' ' || separator == '\'';
        if (!onlyGroups && separator != '.' && separator != ',')
            break;
        const Span next{groups.back().end + 1, endOfDigits(text, groups.back().end + 1)};
        thousands = thousands && next.length() == 3 && (groups.size() == 1 || text.at(groups[0].end) == separator);
        if (onlyGroups && !thousands)
            break;
        groups.push_back(next);
    }
    return groups;
}

/// Whether the first `count` groups are a whole number with its thousands separated. India has 12,34,567.
bool areThousands(const Scanner& text, const std::vector<Span>& groups, std::size_t count) {
    if (count > 1 && (groups[0].length() > 3 || text.at(groups[0].start) == '0'))
        return false;
    for (std::size_t i = 1; i < count; ++i) {
        const QChar separator = text.at(groups[i].start - 1);
        const bool indian = groups[i].length() == 2 && i + 1 < count && separator == ',';
        if (separator != text.at(groups[0].end) || (groups[i].length() != 3 && !indian))
            return false;
    }
    return true;
}

} // namespace

std::vector<double> digitGroups(const Scanner& text, Span span) {
    std::vector<double> groups;
    for (int i = span.start; i < span.end; ++i) {
        if (text.isDigit(i)) {
            int end = i;
            while (end < i + kExactDigits && text.isDigit(end))
                ++end;
            groups.push_back(valueOfDigits(text, {i, end}));
            i = end - 1;
        }
    }
    return groups;
}

std::optional<Quantity> readDigits(const Scanner& text, int start) {
    if (text.at(start) == '.' && text.isDigit(start + 1) &&
        QStringView(u" ($").contains(start > 0 ? text.at(start - 1) : ' ')) {
        const Span span{start, endOfDigits(text, start + 1)}; // ".5"
        if (span.length() <= kExactDigits)
            return Quantity{.span = span,
                            .numeral = span,
                            .digits = span,
                            .value = valueOfDigits(text, span) / std::pow(10.0, span.length() - 1),
                            .decimals = span.length() - 1};
    }
    if (!text.isDigit(start))
        return std::nullopt;
    const std::vector<Span> groups = separatedGroups(text, start);
    const Span span{start, groups.back().end};
    Quantity number{.span = span, .numeral = span, .digits = span};

    const QChar first = text.at(groups[0].end);
    const QChar last = text.at(groups.back().start - 1);
    const bool whole = areThousands(text, groups, groups.size());
    const bool decimal = groups.size() > 1 && (last == '.' || last == ',') && (groups.size() == 2 || last != first) &&
                         areThousands(text, groups, groups.size() - 1);
    if ((!whole && !decimal) || span.length() - std::ssize(groups) + 1 > kExactDigits) {
        number.kind = Quantity::Kind::Code;
        number.readings = digitGroups(text, span);
        return number;
    }

    const double asWhole = valueOfDigits(text, span);
    const double asDecimal = asWhole / std::pow(10.0, groups.back().length());
    const bool isDecimal = decimal && (!whole || last == text.lexicon.decimalSeparator);
    number.value = isDecimal ? asDecimal : asWhole;
    number.decimals = isDecimal ? groups.back().length() : 0;
    number.grouped = groups.size() > (isDecimal ? 2 : 1);
    if (whole && decimal) {
        number.foreignValue = isDecimal ? asWhole : asDecimal;
        if (text.lexicon.separatorsVary || (!isDecimal && last != text.lexicon.groupSeparator))
            number.readings.push_back(number.foreignValue);
    } else if (whole && groups.size() == 2 && text.original[groups[0].end] == ' ' && text.at(groups[1].start) != '0') {
        number.readings = digitGroups(text, span); // two numbers that happen to be neighbours
    }
    return number;
}

} // namespace beamscope::quantities
