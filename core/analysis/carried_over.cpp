#include "core/analysis/carried_over.h"

#include "core/text/words.h"

#include <QRegularExpression>

#include <algorithm>

namespace beamscope {
namespace {

struct WrittenNumber {
    Span span;
    QStringList groups; ///< without leading zeros; "1,250.50" and "1 250,5" are both {"1250", "5"}
    bool scaled;        ///< a word such as "million" follows
    bool afternoon;
};

std::vector<WrittenNumber> numbersIn(const QString& text) {
    static const QRegularExpression number(R"([0-9]+(?:[.,:/][0-9]+|[ '’\x{A0}\x{202F}][0-9]{3}(?![0-9]))*)");
    static const QRegularExpression thousands(R"((?<!^0)[., '’\x{A0}\x{202F}](?=[0-9]{3}(?![0-9])))");
    static const QRegularExpression fractionZeros(R"((^[0-9]+[.,][0-9]*?)0+$)");
    static const QRegularExpression separator("[.,:/]");
    static const QRegularExpression leadingZeros("^0+");
    static const QRegularExpression scale(
        R"(^[\s-]*(?:[万萬亿億千百多]|[kmb]n?\b|\w*(?:illi|ousand|ausend)|M(?:io|rd)))",
        QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression afternoon(R"(^\s*(?:p\.?m|o.clock|点))", QRegularExpression::CaseInsensitiveOption);
    std::vector<WrittenNumber> numbers;
    for (const QRegularExpressionMatch& match : number.globalMatch(text)) {
        QStringList groups = match.captured().remove(thousands).replace(fractionZeros, "\\1").split(separator);
        groups.replaceInStrings(leadingZeros, "").removeAll("");
        const QString after = text.mid(match.capturedEnd(), 16);
        numbers.push_back({{static_cast<int>(match.capturedStart()), static_cast<int>(match.capturedEnd())},
                           groups,
                           after.contains(scale),
                           after.contains(afternoon)});
    }
    return numbers;
}

/// Whether two numbers may be one, written by the customs of two languages.
bool mayBeEqual(const WrittenNumber& a, const WrittenNumber& b) {
    static const QRegularExpression trailingZeros("0+$");
    const QString left = a.groups.join(QString());
    const QString right = b.groups.join(QString());
    if (a.scaled || b.scaled)
        return QString(left).remove(trailingZeros) == QString(right).remove(trailingZeros);
    const auto within = [](const QStringList& part, const QStringList& whole) { // dates, and 5.30 against 5:30
        return whole.size() > 2 && std::ranges::all_of(part, [&whole](const QString& g) { return whole.contains(g); });
    };
    const bool time = a.groups.size() == 2 && b.groups.size() == 2 && a.groups[0] == b.groups[0] &&
                      (a.groups[1] == b.groups[1] + '0' || b.groups[1] == a.groups[1] + '0');
    const bool hour =
        (a.afternoon || b.afternoon) && std::abs(a.groups.value(0).toInt() - b.groups.value(0).toInt()) == 12;
    const auto shortYear = [](const QString& year, const QString& digits) {
        return year.size() == 4 && digits.size() == 2 && year.endsWith(digits) &&
               (year.startsWith("19") || year.startsWith("20"));
    };
    return a.groups == b.groups || within(a.groups, b.groups) || within(b.groups, a.groups) || time || hour ||
           shortYear(left, right) || shortYear(right, left);
}

std::vector<WrittenNumber> unmatched(std::vector<WrittenNumber> numbers, const std::vector<WrittenNumber>& others) {
    std::erase_if(numbers, [&](const WrittenNumber& number) {
        return std::ranges::any_of(others, [&](const WrittenNumber& other) { return mayBeEqual(number, other); });
    });
    return numbers;
}

} // namespace

std::vector<Finding> findChangedNumbers(const Aligned& aligned) {
    // A number with no counterpart at all may be spelt out, so only one that has a different counterpart is reported.
    const std::vector<WrittenNumber> source = numbersIn(aligned.source.text);
    const std::vector<WrittenNumber> target = numbersIn(aligned.target.text);
    const std::vector<WrittenNumber> lost = unmatched(source, target);
    const std::vector<WrittenNumber> made = unmatched(target, source);
    std::vector<Finding> findings;
    for (std::size_t i = 0; i < std::min(lost.size(), made.size()); ++i)
        findings.push_back(
            {FindingKind::Number,
             false,
             made[i].span,
             {"changed-number", {lost[i].span.of(aligned.source.text), made[i].span.of(aligned.target.text)}},
             lost.size() == made.size() ? 0.92 : 0.7});
    return findings;
}

std::vector<Finding> findCopies(const Aligned& aligned) {
    const SplitText& source = aligned.source;
    const SplitText& target = aligned.target;
    const auto ordinary = [&source](int word) { // names, codes and addresses are meant to be copied
        const Span span = source.words[word].span;
        const QString text = span.of(source.text);
        const bool spaced = span.start == 0 || source.text[span.start - 1].isSpace();
        return !text.isEmpty() && (text.front().script() == QChar::Script_Han ||
                                   (spaced && std::ranges::all_of(text, [](QChar c) { return c.isLower(); })));
    };
    std::vector<Finding> findings;
    for (int j = 0; j < target.words.size(); ++j) {
        for (int i = 0; i < source.words.size(); ++i) {
            int length = 0;
            int plain = 0;
            for (; i + length < source.words.size() && j + length < target.words.size() &&
                   source.wordText(i + length) == target.wordText(j + length);
                 ++length)
                plain += ordinary(i + length) ? 1 : 0;
            const bool whole = length + 1 >= source.words.size();
            if (plain < (whole ? 2 : 4))
                continue;
            findings.push_back({FindingKind::Copy,
                                false,
                                {target.words[j].span.start, target.words[j + length - 1].span.end},
                                {"copied"},
                                plain >= 6 || (whole && plain >= 3) ? 0.92 : 0.7});
            j += length - 1;
            break;
        }
    }
    return findings;
}

} // namespace beamscope
