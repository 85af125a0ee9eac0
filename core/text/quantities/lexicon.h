#pragma once

#include "core/text/quantities/icu_formats.h"

#include <QHash>

#include <initializer_list>

namespace beamscope::quantities {

/// What a word or phrase does in a quantity. Each is also a key of resources/languages/XX/quantities.json.
enum class Role {
    Cardinal,      ///< "eighty-four"
    Ordinal,       ///< "third"
    Scale,         ///< multiplies what precedes it: "hundred", "Mio.", "dozen"
    MoneyScale,    ///< a scale only after a currency: "m"
    Fraction,      ///< adds to what precedes it: "and a half"
    Hint,          ///< may render a number: "both", "twice", "quarter"
    Joiner,        ///< "and" in "a hundred and one"
    Point,         ///< "point"
    Minus,         ///< "minus"
    BelowZero,     ///< a minus that follows: "below zero"
    Vague,         ///< makes the number after it a rough one: "数"
    Counter,       ///< shows that the character before it is a number: "个"
    Idiom,         ///< looks like a quantity and is none: "十分"
    OrdinalPrefix, ///< "第"
    OrdinalSuffix, ///< "th"
    Unit,
    UnitBefore,  ///< "$", "百分之"
    Link,        ///< may stand before a unit or within a date: "of", "de"
    Range,       ///< "to"
    Label,       ///< the digits after it are a name: "version"
    Quantifier,  ///< the digits after it are a number, although it has a capital: "About"
    Month,       ///< 1 to 12
    Weekday,     ///< 1 is Monday
    DateLead,    ///< shows that a doubtful name after it is a date: "in"
    DateField,   ///< follows a year (1), a month (2) or a day (3): "年"
    Hour,        ///< "o'clock", "Uhr"
    Minute,      ///< "分"
    DayPeriod,   ///< "p.m.", "abends"; its value is the middle of its hours
    ClockBefore, ///< "quarter to"; its value is in minutes
    ClockAfter,  ///< "et demie"
    NamedTime,   ///< "noon"; its value is the hour
};

struct Term {
    Role role = Role::Cardinal;
    double value = 0;
    UnitSet unit;
    QString capitals;      ///< if not empty, it counts only when written so, or all in capitals
    bool doubtful = false; ///< it is also an ordinary word
    bool brief = false;    ///< a symbol or a short form
    bool stem = false;     ///< one of the language's endings follows
};

/// Makes case, spaces, hyphens, apostrophes and digits of all kinds alike, without moving any character.
QString folded(const QString& text);

/// Every word of one language that has to do with quantities, and its ways of writing them.
class Lexicon {
public:
    /// Built on first use, and kept.
    static const Lexicon& of(const QString& language);
    explicit Lexicon(const QString& language);

    void add(const QString& phrase, Term term);

    /// Calls `found(term, end)` for each term that begins at `start` of a folded text, shorter ones first.
    template <typename Found>
    void termsAt(QStringView text, int start, const Found& found) const {
        int node = 0;
        for (int end = start; end < text.size();) {
            const QChar letter = text[end++];
            if (letter == QChar::SoftHyphen)
                continue;
            node = edges_.value(edge(node, letter));
            if (node == 0)
                return;
            for (const Term& term : terms_[node])
                found(term, end);
        }
    }

    IcuFormats formats;
    QStringList endings; ///< that inflection may give a word, folded
    QChar decimalSeparator;
    QChar groupSeparator;
    bool separatorsVary = false; ///< by country, so that "1,200" may be either
    bool pairedYears = false;    ///< 1984 is "nineteen eighty-four"
    bool twelveHours = false;    ///< "5:30" alone may well be in the afternoon
    bool dayFirst = false;       ///< in dates of digits
    QString timePattern;

private:
    static quint64 edge(int node, QChar letter) {
        return quint64(node) << 16 | (letter == '-' ? u' ' : letter.unicode());
    }
    void insert(const QString& key, const Term& term);

    QHash<quint64, int> edges_;            ///< of a trie whose root is node 0
    std::vector<std::vector<Term>> terms_; ///< [nodes]
};

/// Adds what ICU knows: number words, scales, units, currencies, months, weekdays and times of day.
void addIcuTerms(Lexicon& lexicon);

} // namespace beamscope::quantities
