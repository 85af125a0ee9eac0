// ICU can parse only what is written exactly as it would write it. So it is asked to write samples, and the words are
// taken from those.

#include "core/text/quantities/lexicon.h"

#include "core/text/language.h"

#include <QRegularExpression>
#include <QTimeZone>

#include <cmath>

namespace beamscope::quantities {
namespace {

using UnitWidth = IcuFormats::Width;

/// Between them, these take every plural form of the languages that ICU spells.
constexpr double kPluralSamples[] = {1, 2, 5, 1.5};

struct Affixes {
    QString before;
    QString digits;
    QString after;
};

Affixes affixesOf(const QString& text) {
    static const QRegularExpression digits("[0-9]+(?:[.,][0-9]+)?");
    static const QRegularExpression direction(R"(\p{Cf})");
    const QString plain = QString(text).remove(direction);
    const QRegularExpressionMatch match = digits.match(plain);
    if (!match.hasMatch()) // Arabic has a word for "two metres"
        return {};
    return {plain.left(match.capturedStart()).trimmed(), match.captured(), plain.mid(match.capturedEnd()).trimmed()};
}

void addNumberWords(Lexicon& lexicon) {
    for (const QString& spelling : lexicon.formats.spellings()) {
        if (spelling.contains("year") || spelling.contains("verbose") || spelling.contains("days") ||
            spelling.contains("financial"))
            continue;
        const Role role = spelling.contains("ordinal") ? Role::Ordinal : Role::Cardinal;
        // Larger numbers are put together from these. Hundreds may be words of their own ("quinientos"), and
        // may lose a letter to what follows ("centottanta").
        for (int value = 0; value < 1000; value += value < 100 || spelling == "%spellout-numbering" ? 1 : 100) {
            const QString word = lexicon.formats.spelled(value, spelling);
            // In many languages "one" is the article, and "first" and "second" have other uses.
            const bool doubtful = value <= (role == Role::Ordinal ? 2 : 1);
            if (affixesOf(word).digits.isEmpty() && (value < 100 || !word.contains(' ')))
                lexicon.add(word, {.role = role, .value = double(value), .doubtful = doubtful});
        }
    }
    const QString two = lexicon.formats.spelled(2);
    const QString five = lexicon.formats.spelled(5);
    if (const QString both = lexicon.formats.spelled(2.5); both.startsWith(two) && both.endsWith(five))
        lexicon.add(both.sliced(two.size()).chopped(five.size()), {.role = Role::Point});
    if (const QString negative = lexicon.formats.spelled(-5); negative.endsWith(five))
        lexicon.add(negative.chopped(five.size()), {.role = Role::Minus});
    for (const int value : {1, 2, 3, 4}) {
        for (const QString& ordinal : lexicon.formats.ordinalsInDigits(value)) {
            lexicon.add(affixesOf(ordinal).before, {.role = Role::OrdinalPrefix});
            lexicon.add(affixesOf(ordinal).after, {.role = Role::OrdinalSuffix, .brief = true});
        }
    }
}

/// The end of the longest term at the start of a word that `wanted` accepts, or 0.
template <typename Wanted>
int endOfTerm(const Lexicon& lexicon, const QString& word, const Wanted& wanted) {
    int longest = 0;
    lexicon.termsAt(folded(word), 0, [&](const Term& term, int end) { longest = wanted(term) ? end : longest; });
    return longest;
}

void addScale(Lexicon& lexicon, const QString& word, double value, bool brief) {
    // "Hundred thousand" is read as two scales, one after the other.
    const int known = endOfTerm(lexicon, word, [value](const Term& term) {
        return (term.role == Role::Scale && !term.stem && !term.brief && term.value != value) ||
               (term.role == Role::Cardinal && term.value == 10);
    });
    const bool compound =
        known > 0 && endOfTerm(lexicon, word.mid(known), [](const Term& term) { return term.role == Role::Scale; }) > 0;
    if (compound || folded(word).contains(' ') ||
        (brief && word.size() == 1 && word[0].script() == QChar::Script_Latin))
        return; // a single letter is too often something else: "4K", "3M"
    lexicon.add(word, {.role = Role::Scale, .value = value, .brief = brief});
}

void addScales(Lexicon& lexicon) {
    for (int power = 2; power <= 12; ++power) {
        const double scale = std::pow(10.0, power);
        for (const double count : kPluralSamples) {
            for (const auto form : {IcuFormats::Scale::Long, IcuFormats::Scale::Short}) {
                const Affixes compact = affixesOf(lexicon.formats.number(count * scale, {.scale = form}));
                if (QString(compact.digits).replace(',', '.').toDouble() == count)
                    addScale(lexicon, compact.after, scale, form == IcuFormats::Scale::Short);
            }
            const QString word = lexicon.formats.spelled(count * scale);
            const int counted = endOfTerm(lexicon, word, [count](const Term& term) {
                return term.role == Role::Cardinal && term.value == count;
            });
            if ((counted > 0 || count == 1) && affixesOf(word).digits.isEmpty())
                addScale(lexicon, word.mid(counted).trimmed(), scale, false);
        }
    }
}

/// "dollars" of "US dollars": the word that it shares with its namesake, or else its shortest.
QString plainCurrencyName(const Lexicon& lexicon, const Unit& currency, double count) {
    const auto wordsOf = [&](const char* code) {
        static const QRegularExpression gap(R"([\s-])");
        const Unit unit{code, Dimension::Money};
        const Affixes name = affixesOf(lexicon.formats.number(count, {.unit = &unit, .width = UnitWidth::Full}));
        return folded(name.before + name.after).split(gap);
    };
    QStringList words = wordsOf(currency.id);
    const QStringList others = currency.namesake != nullptr ? wordsOf(currency.namesake) : words;
    words.removeIf([&others](const QString& word) { return word.size() < 3 || !others.contains(word); });
    return words.isEmpty() ? QString() : std::ranges::min(words, {}, &QString::size);
}

void addUnit(Lexicon& lexicon, const Unit& unit) {
    const bool money = unit.dimension == Dimension::Money;
    const auto add = [&](double count, UnitWidth width) {
        const Affixes written = affixesOf(lexicon.formats.number(count, {.unit = &unit, .width = width}));
        const QString name = written.after.isEmpty() ? written.before : written.after;
        const bool brief = width != UnitWidth::Full;
        if (brief && unit.dimension == Dimension::Duration && QString(name).remove('.').size() == 1 &&
            !isUnspaced(name[0]))
            return; // too often something else: "1980s", Spanish "de 30 a 100"
        Term term{
            .role = Role::Unit, .unit = unitsNamed(unit.id), .capitals = brief ? name : QString(), .brief = brief};
        if (!written.after.isEmpty() || money)
            lexicon.add(name, term);
        term.role = Role::UnitBefore;
        if (written.after.isEmpty() || (money && brief))
            lexicon.add(name, term);
    };
    for (const double count : kPluralSamples) {
        add(count, UnitWidth::Full);
        if (money)
            lexicon.add(plainCurrencyName(lexicon, unit, count), {.role = Role::Unit, .unit = unitsNamed(unit.id)});
    }
    add(1, UnitWidth::Short);
    add(5, UnitWidth::Short);
    if (money) {
        add(1, UnitWidth::Narrow);
        add(1, UnitWidth::IsoCode);
    }
}

void addCalendarNames(Lexicon& lexicon, Role role, const QList<QDateTime>& moments, const QStringList& patterns) {
    for (const QString& pattern : patterns) {
        const QStringList names = lexicon.formats.dates(pattern, moments);
        for (int i = 0; i < names.size(); ++i) {
            const QString& name = names[i];
            const bool brief = pattern.size() == 3;
            // Without its capital, a short form is hard to tell from a word: French "mar.", Spanish "mar".
            const bool doubtful = (brief && name.front().isLower()) || (name.size() < 4 && name.endsWith('.')) ||
                                  (name.size() < 3 && name.front().isUpper());
            if (!name.front().isDigit())
                lexicon.add(name, {.role = role,
                                   .value = i + 1.0,
                                   .capitals = name.front().isUpper() ? name : QString(),
                                   .doubtful = doubtful,
                                   .brief = brief});
        }
    }
}

void addCalendar(Lexicon& lexicon) {
    const QDateTime monday(QDate(2024, 1, 1), QTime(0, 30), QTimeZone::utc());
    QList<QDateTime> months;
    QList<QDateTime> days;
    QList<QDateTime> hours;
    for (int i = 0; i < 12; ++i)
        months << monday.addMonths(i);
    for (int i = 0; i < 7; ++i)
        days << monday.addDays(i);
    for (int i = 0; i < 24; ++i)
        hours << monday.addSecs(i * 3600);
    addCalendarNames(lexicon, Role::Month, months, {"MMMM", "LLLL", "MMM", "LLL"});
    addCalendarNames(lexicon, Role::Weekday, days, {"EEEE", "cccc", "EEE", "ccc"});

    for (const char* pattern : {"BBBB", "B", "a"}) {
        const QStringList names = lexicon.formats.dates(pattern, hours);
        for (const QString& name : names) {
            // The mean of its hours, taken round the clock, since the night passes midnight.
            double sine = 0;
            double cosine = 0;
            for (int hour = 0; hour < 24; ++hour) {
                sine += names[hour] == name ? std::sin((hour + 0.5) * M_PI / 12) : 0;
                cosine += names[hour] == name ? std::cos((hour + 0.5) * M_PI / 12) : 0;
            }
            // German has "AM" for want of anything else, and "am" is a preposition.
            const QString capitals = name.front().isUpper() && name.size() == 2 ? name : QString();
            lexicon.add(name,
                        {.role = Role::DayPeriod, .value = std::atan2(sine, cosine) * 12 / M_PI, .capitals = capitals});
        }
    }
}

} // namespace

void addIcuTerms(Lexicon& lexicon) {
    addNumberWords(lexicon);
    addScales(lexicon);
    for (const Unit& unit : allUnits())
        addUnit(lexicon, unit);
    addCalendar(lexicon);
}

} // namespace beamscope::quantities
