#pragma once

#include "core/text/rewrite.h"

#include <bitset>
#include <optional>
#include <vector>

namespace beamscope {

/// The units and currencies that a word may stand for: "pounds" is a weight and money, "$" is several currencies.
using UnitSet = std::bitset<128>;

/// Something in a text that has a value, which a translation must keep however it writes it.
struct Quantity {
    enum class Kind {
        Number,  ///< with its sign, scale and unit
        Ordinal, ///< "3rd", "dritte", "第三"
        Code,    ///< digits that name something: "A380", "version 2.5", "3.1.4"
        Time,    ///< of the day
        Date,    ///< any of a weekday, a day, a month and a year; a year alone is a Number
        Unit     ///< with no number: "in dollars", "a fortnight"
    };

    Kind kind = Kind::Number;
    Span span;    ///< all of it: "$1.2bn", "Tue, Mar 4"
    Span numeral; ///< of a Number, without the unit: "1.2bn"
    Span digits;  ///< of a Number or Code, without sign and scale: "1.2"; empty if it is in words

    double value = 0;             ///< signed and scaled; of a Time, minutes after midnight
    double scale = 1;             ///< 1e9 for "$1.2bn"
    std::vector<double> readings; ///< what else it may mean; of a Code, its groups of digits
    UnitSet unit;
    int weekday = 0; ///< 1 is Monday; this and the next three are 0 where a Date does not say
    int day = 0;
    int month = 0;
    int year = 0;

    int decimals = 0;             ///< digits after the decimal separator
    bool grouped = false;         ///< thousands are separated
    double foreignValue = 0;      ///< its value if the separators were another language's: 1200 for German "1,200"
    bool unitInWords = false;     ///< "feet", not "ft"
    bool halfDayOpen = false;     ///< a Time with nothing to tell morning from evening
    bool twelveHourClock = false; ///< a Time on whose clock "5:30" is as likely in the afternoon
    bool opensRange = false;      ///< "3" of "3 to 4 million miles", which may share the next one's scale and unit
    /// It may be no quantity at all: "ein", "May", "second", "both". It can account for a quantity on the other side,
    /// but is never itself reported as lost or invented.
    bool doubtful = false;

    bool inWords() const { return digits.length() == 0; }
    bool isMoney() const;
    /// Just the numeral, for when the model should choose and inflect the unit itself.
    Quantity withoutUnit() const;
};

/// The quantities of a text, in order and not overlapping. `language` is a code such as "de". It takes linear time, and
/// may be called from any thread; the first call for a language builds its tables.
std::vector<Quantity> findQuantities(const QString& text, const QString& language);

struct QuantityMismatch {
    enum class Kind { Changed, Lost, Invented };
    enum class Aspect {
        Value,
        Unit,  ///< the number is right, and its unit or currency is changed, lost or invented
        Format ///< the digits are right, and the separators give them another value in the target language
    };

    Kind kind = Kind::Changed;
    Aspect aspect = Aspect::Value;
    std::optional<Quantity> source; ///< missing only for an invented value
    std::optional<Quantity> target; ///< missing only for a lost value
    /// False for what good translations often do too, such as leaving out a small number in words.
    bool certain = true;
};

/// Where the quantities of a translation differ from its source's. Order does not matter, and units may be converted.
std::vector<QuantityMismatch> compareQuantities(const std::vector<Quantity>& source,
                                                const std::vector<Quantity>& target);

/// What should stand for `quantity.span` of `source` in a translation into `language`: "1,2 Milliarden $", "0:00 Uhr",
/// "Dienstag, 4. März". Units are named, not converted. A Code stays as it is.
QString writeQuantity(const Quantity& quantity, const QString& source, const QString& language);

/// The changes to `translation` that give each number taken from `source` the separators of the language `to`.
/// Years, versions, codes and clause numbers stay as the source has them. Apply these before comparing.
std::vector<Replacement> localiseNumbers(const QString& source, const QString& from, const QString& translation,
                                         const QString& to);

} // namespace beamscope
