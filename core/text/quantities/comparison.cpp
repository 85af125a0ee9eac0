// A quantity claims some values, and may be read as others. A claim is met if the other side claims or may be read as
// the same, or claims one of its own readings. Two mere readings never meet: 1985 and 2085 may both be "85".

#include "core/text/quantities.h"

#include "core/text/quantities/units.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace beamscope {
namespace quantities {
namespace {

using Kind = Quantity::Kind;
using Mismatch = QuantityMismatch;

/// How many quantities of one value or size are looked at, so that a table of numbers takes no quadratic time.
constexpr int kMostCandidates = 8;

struct Value {
    enum Type { Number, Clock, Day, Month, Weekday } type;
    double amount;

    Value(Type type, double exact) : type(type), amount(exact) {
        // Rounded, since 1.1 times a million is not 1,100,000 to the last bit.
        const double step = exact == 0 ? 1 : std::pow(10.0, std::floor(std::log10(std::abs(exact))) - 14);
        if (exact != std::floor(exact))
            amount = step < 1e-7 ? std::round(exact * 1e7) / 1e7 : std::round(exact);
    }
    // NOLINTNEXTLINE(modernize-use-nullptr): it takes the 0 that orderings are compared with for a pointer
    auto operator<=>(const Value&) const = default;
};

struct Claim {
    Value value;
    std::vector<Value> readings;
};

Claim numberClaim(double number, const std::vector<double>& others = {}) {
    Claim claim{{Value::Number, number}};
    for (const double other : others)
        claim.readings.emplace_back(Value::Number, other);
    return claim;
}

/// "1980s" is "the eighties", and in Chinese "the 80s of the 20th century".
Claim yearClaim(double year) {
    Claim claim = numberClaim(year, {std::fmod(year, 100)});
    if (std::fmod(year, 10) == 0)
        claim.readings.emplace_back(Value::Number, std::floor(year / 100) + 1);
    return claim;
}

/// Plain numbers meet a time only if they give its hour and its minutes, so each of the two is a claim.
std::vector<Claim> timeClaims(const Quantity& time, bool inSource) {
    const double hour = std::floor(time.value / 60);
    const bool hasMinutes = time.readings.size() >= 3;
    Claim whole = numberClaim(0, {time.readings.begin() + (hasMinutes ? 2 : 1), time.readings.end()});
    whole.value = {Value::Clock, time.value};
    // The translator may know which half of the day the source means, but must not lose it where the source says.
    if (time.halfDayOpen && (time.twelveHourClock || (inSource && hour != 12)))
        whole.readings.emplace_back(Value::Clock, std::fmod(time.value + 720, 1440));
    std::vector<Claim> claims{whole};
    for (const double plain : {time.readings[0], hour, std::fmod(hour + 11, 12) + 1})
        claims[0].readings.emplace_back(Value::Number, plain);
    if (hasMinutes && time.readings[1] > 0)
        claims.emplace_back(whole).readings.emplace_back(Value::Number, time.readings[1]);
    else if (hasMinutes)
        claims[0].readings.emplace_back(Value::Number, 0);
    return claims;
}

std::vector<Claim> claimsOf(const Quantity& quantity, const Quantity* next, bool inSource) {
    std::vector<Claim> claims;
    switch (quantity.kind) {
    case Kind::Number:
    case Kind::Ordinal: {
        const bool year = quantity.value >= 1000 && quantity.value < 2200 && !quantity.grouped && !quantity.isMoney();
        claims.push_back(year ? yearClaim(quantity.value) : numberClaim(quantity.value));
        for (const double reading : quantity.readings)
            claims[0].readings.emplace_back(Value::Number, reading);
        if (next != nullptr && quantity.scale < next->scale)
            claims[0].readings.emplace_back(Value::Number, quantity.value * next->scale);
        break;
    }
    case Kind::Code:
        for (const double group : quantity.readings)
            claims.push_back(numberClaim(group, {quantity.value == 0 ? group : quantity.value}));
        break;
    case Kind::Time:
        return timeClaims(quantity, inSource);
    case Kind::Date:
        if (quantity.weekday > 0)
            claims.push_back({{Value::Weekday, double(quantity.weekday)}});
        if (quantity.month > 0)
            claims.push_back({{Value::Month, double(quantity.month)}, {{Value::Number, double(quantity.month)}}});
        if (quantity.day > 0)
            claims.push_back({{Value::Day, double(quantity.day)}, {{Value::Number, double(quantity.day)}}});
        if (quantity.year > 0)
            claims.push_back(yearClaim(quantity.year));
        break;
    case Kind::Unit:
        break;
    }
    return claims;
}

/// The quantities of one text, arranged for looking up.
class Side {
public:
    Side(const std::vector<Quantity>& found, bool isSource) : quantities(found) {
        for (int i = 0; i < std::ssize(found); ++i) {
            const Quantity& quantity = found[i];
            const Quantity* next = quantity.opensRange && i + 1 < std::ssize(found) ? &found[i + 1] : nullptr;
            claims.push_back(claimsOf(quantity, next, isSource));
            units.push_back(quantity.unit.none() && next != nullptr ? next->unit : quantity.unit);
            allUnits |= quantity.unit;
            for (const Claim& claim : claims.back()) {
                claimed_.emplace(claim.value, i);
                for (const Value& reading : claim.readings)
                    readable_.emplace(reading, i);
            }
            if (const Unit* unit = measure(i))
                sizes_.emplace(std::pair(unit->dimension, size(i)), i);
        }
    }

    /// The quantities here that meet a claim of the other side.
    std::vector<int> meeting(const Claim& claim) const {
        std::vector<int> found;
        const auto collect = [&found](const std::multimap<Value, int>& values, const Value& value) {
            auto entry = values.lower_bound(value);
            for (int n = 0; n < kMostCandidates && entry != values.end() && entry->first == value; ++n, ++entry)
                found.push_back(entry->second);
        };
        collect(claimed_, claim.value);
        collect(readable_, claim.value);
        for (const Value& reading : claim.readings)
            collect(claimed_, reading);
        return found;
    }

    /// Whether something here is the other side's quantity `i` in another unit, rounded as people round.
    bool converts(const Side& other, int i) const {
        const Unit* unit = other.measure(i);
        if (unit == nullptr)
            return false;
        const double wanted = other.size(i);
        auto entry = sizes_.lower_bound({unit->dimension, wanted});
        for (int n = 0; n < kMostCandidates / 2 && entry != sizes_.begin(); ++n)
            --entry;
        for (int n = 0; n < kMostCandidates && entry != sizes_.end(); ++n, ++entry) {
            const int here = entry->second;
            const bool renamed = amount(here) == other.amount(i) && size(here) != wanted; // 300 yards, 300 metres
            if (entry->first.first == unit->dimension && (units[here] & other.units[i]).none() && !renamed &&
                std::abs(size(here) - wanted) <= std::max(tolerance(here), other.tolerance(i)))
                return true;
        }
        return false;
    }

    const std::vector<Quantity>& quantities;
    std::vector<std::vector<Claim>> claims; ///< [quantities]
    std::vector<UnitSet> units;             ///< [quantities], with those that a range shares
    UnitSet allUnits;

private:
    const Unit* measure(int i) const {
        const Unit* unit = firstUnit(units[i]);
        return unit != nullptr && unit->dimension != Dimension::Money ? unit : nullptr;
    }
    double amount(int i) const {
        const Quantity& quantity = quantities[i];
        return quantity.kind == Kind::Unit   ? 1
               : quantity.kind == Kind::Time ? quantity.readings.back()
                                             : quantity.value;
    }
    double size(int i) const { return (amount(i) + measure(i)->offset) * measure(i)->factor; }
    /// Half of the last digit that is not zero, but at most a tenth of the whole and at least a fiftieth.
    double tolerance(int i) const {
        const Unit& unit = *measure(i);
        if (unit.dimension == Dimension::Temperature)
            return unit.factor;
        const double whole = std::abs(amount(i));
        double step = quantities[i].scale / std::pow(10.0, quantities[i].decimals);
        while (step < whole && std::fmod(whole, step * 10) == 0)
            step *= 10;
        return std::clamp(step / 2, whole / 50, whole / 10) * unit.factor;
    }

    std::multimap<Value, int> claimed_;
    std::multimap<Value, int> readable_;
    std::multimap<std::pair<Dimension, double>, int> sizes_;
};

struct Unmet {
    int index;
    Value::Type type;
    bool paired = false;
};

std::vector<Unmet> unmetClaims(const Side& side, const Side& other) {
    std::vector<Unmet> unmet;
    for (int i = 0; i < std::ssize(side.claims); ++i) {
        if (side.quantities[i].doubtful)
            continue;
        const auto claim =
            std::ranges::find_if(side.claims[i], [&](const Claim& c) { return other.meeting(c).empty(); });
        if (claim != side.claims[i].end() && !other.converts(side, i))
            unmet.push_back({i, claim->value.type});
    }
    return unmet;
}

/// Translators often drop or add these: "the two of them", "CO2", "the third time".
bool isSlight(const Quantity& quantity) {
    const bool small = quantity.inWords() && quantity.kind == Kind::Number && std::abs(quantity.value) <= 2;
    return quantity.kind == Kind::Code || (quantity.inWords() && quantity.kind == Kind::Ordinal) || small;
}

/// Money and per cent must be named. Other units may be in words that the lexicon lacks.
bool mustBeNamed(const Quantity& quantity, const Side& other) {
    static const UnitSet named = unitsOf(Dimension::Money) | unitsOf(Dimension::Share);
    return quantity.unit.any() && (quantity.unit & ~named).none() && (quantity.unit & other.allUnits).none();
}

void compareUnits(const Side& source, const Side& target, std::vector<Mismatch>& mismatches) {
    for (int i = 0; i < std::ssize(source.quantities); ++i) {
        const Quantity& from = source.quantities[i];
        if (from.kind != Kind::Number || from.doubtful)
            continue;
        std::optional<Mismatch> worst;
        for (const int j : target.meeting(source.claims[i][0])) {
            const Quantity& to = target.quantities[j];
            const bool both = from.unit.any() && to.unit.any();
            const bool wrong = both ? (from.unit & to.unit).none() && !target.converts(source, i)
                                    : mustBeNamed(from, target) || mustBeNamed(to, source);
            // One currency sign may rightly serve several amounts, and a unit may be in words that the lexicon
            // lacks, so these losses are not certain.
            const bool unnamed =
                target.units[j].none() && (from.isMoney() || (from.unit.any() && (from.unit & target.allUnits).none()));
            if (!(wrong || unnamed) || to.kind != Kind::Number || to.doubtful) {
                worst.reset();
                break;
            }
            using enum Mismatch::Kind;
            worst = Mismatch{both              ? Changed
                             : from.unit.any() ? Lost
                                               : Invented,
                             Mismatch::Aspect::Unit, from, to, wrong};
        }
        if (worst)
            mismatches.push_back(*worst);
    }
}

/// "A mile" against "einen Kilometer". Each number alone may be an article, but together the units tell.
void compareSingleUnits(const Side& source, const Side& target, std::vector<Mismatch>& mismatches) {
    const auto lone = [](const Side& side, const Side& other) -> const Quantity* {
        for (int i = 0; i < std::ssize(side.quantities); ++i)
            if (const Quantity& one = side.quantities[i]; one.kind == Kind::Number && one.doubtful && one.value == 1 &&
                                                          one.unit.any() && (one.unit & other.allUnits).none() &&
                                                          !other.converts(side, i))
                return &one;
        return nullptr;
    };
    const Quantity* from = lone(source, target);
    const Quantity* to = lone(target, source);
    if (from != nullptr && to != nullptr && firstUnit(from->unit)->dimension == firstUnit(to->unit)->dimension)
        mismatches.push_back({Mismatch::Kind::Changed, Mismatch::Aspect::Unit, *from, *to});
}

} // namespace
} // namespace quantities

std::vector<QuantityMismatch> compareQuantities(const std::vector<Quantity>& source,
                                                const std::vector<Quantity>& target) {
    using namespace quantities;
    const auto isDoubtful = [](const Quantity& quantity) { return quantity.doubtful && quantity.unit.none(); };
    if (std::ranges::all_of(source, isDoubtful) && std::ranges::all_of(target, isDoubtful))
        return {};
    const Side from(source, true);
    const Side to(target, false);
    std::vector<Unmet> lost = unmetClaims(from, to);
    std::vector<Unmet> made = unmetClaims(to, from);

    std::vector<Mismatch> mismatches;
    for (const auto type : {Value::Number, Value::Clock, Value::Day, Value::Month, Value::Weekday}) {
        auto counterpart = made.begin();
        for (Unmet& unmet : lost) {
            if (unmet.type != type)
                continue;
            counterpart = std::ranges::find(counterpart, made.end(), type, &Unmet::type);
            if (counterpart == made.end())
                break;
            const Quantity& was = source[unmet.index];
            const Quantity& is = target[counterpart->index];
            const bool format = is.foreignValue != 0 && Value(type, is.foreignValue) == Value(type, was.value);
            mismatches.push_back(
                {Mismatch::Kind::Changed, format ? Mismatch::Aspect::Format : Mismatch::Aspect::Value, was, is});
            unmet.paired = (counterpart++)->paired = true;
        }
    }
    for (const Unmet& unmet : lost)
        if (const Quantity& was = source[unmet.index]; !unmet.paired)
            mismatches.push_back({.kind = Mismatch::Kind::Lost, .source = was, .certain = !isSlight(was)});
    // Translators supply the month where their source says "on the 10th".
    for (const Unmet& unmet : made)
        if (const Quantity& is = target[unmet.index]; !unmet.paired)
            mismatches.push_back({.kind = Mismatch::Kind::Invented,
                                  .target = is,
                                  .certain = !isSlight(is) && !(unmet.type == Value::Month && is.day > 0)});
    compareUnits(from, to, mismatches);
    compareSingleUnits(from, to, mismatches);
    return mismatches;
}

} // namespace beamscope
