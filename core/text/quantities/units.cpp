#include "core/text/quantities/units.h"

#include "core/common/error.h"

#include <QStringList>

#include <algorithm>

namespace beamscope::quantities {
namespace {

using enum Dimension;

constexpr Unit currency(const char* code, const char* namesake = nullptr) {
    return {.id = code, .dimension = Money, .namesake = namesake};
}

// ICU names these in every language, but has no public way to convert them.
// clang-format off
constexpr Unit kUnitTable[] = {
    {"meter", Length}, {"kilometer", Length, 1e3}, {"centimeter", Length, 1e-2}, {"millimeter", Length, 1e-3},
    {"mile", Length, 1609.344}, {"yard", Length, 0.9144}, {"foot", Length, 0.3048}, {"inch", Length, 0.0254},
    {"nautical-mile", Length, 1852},
    {"square-meter", Area}, {"square-kilometer", Area, 1e6}, {"hectare", Area, 1e4}, {"acre", Area, 4046.856},
    {"square-foot", Area, 0.092903}, {"square-mile", Area, 2589988},
    {"liter", Volume}, {"milliliter", Volume, 1e-3}, {"cubic-meter", Volume, 1e3}, {"gallon", Volume, 3.78541},
    {"pint", Volume, 0.473176}, {"barrel", Volume, 158.987},
    {"kilogram", Mass}, {"gram", Mass, 1e-3}, {"milligram", Mass, 1e-6}, {"tonne", Mass, 1e3}, {"ton", Mass, 907.185},
    {"pound", Mass, 0.453592}, {"ounce", Mass, 0.0283495}, {"stone", Mass, 6.35029},
    {"kilometer-per-hour", Speed}, {"mile-per-hour", Speed, 1.609344}, {"meter-per-second", Speed, 3.6},
    {"celsius", Temperature, 1, 273.15}, {"fahrenheit", Temperature, 5.0 / 9, 459.67},
    {"second", Duration}, {"minute", Duration, 60}, {"hour", Duration, 3600}, {"day", Duration, 86400},
    {"week", Duration, 604800}, {"month", Duration, 2629746}, {"year", Duration, 31556952},
    {"decade", Duration, 315569520}, {"century", Duration, 3155695200},
    {"kilobyte", Data, 1e3}, {"megabyte", Data, 1e6}, {"gigabyte", Data, 1e9}, {"terabyte", Data, 1e12},
    {"watt", Power}, {"kilowatt", Power, 1e3}, {"megawatt", Power, 1e6}, {"gigawatt", Power, 1e9},
    {"percent", Share, 1e-2}, {"permille", Share, 1e-3},
    currency("EUR"), currency("USD", "CAD"), currency("CAD", "USD"), currency("AUD", "USD"), currency("NZD", "USD"),
    currency("HKD", "USD"), currency("GBP", "EGP"), currency("JPY"), currency("CNY"), currency("CHF", "DJF"),
    currency("RUB", "BYN"), currency("INR", "PKR"), currency("KRW", "KPW"), currency("PLN"), currency("CZK", "SKK"),
    currency("SEK", "NOK"), currency("NOK", "SEK"), currency("DKK", "SEK"), currency("MXN", "ARS"), currency("UAH"),
};
// clang-format on
static_assert(std::size(kUnitTable) <= UnitSet().size());

} // namespace

std::span<const Unit> allUnits() {
    return kUnitTable;
}

UnitSet unitsNamed(const QString& ids) {
    UnitSet units;
    for (const QString& id : ids.split(' ')) {
        const Unit* unit = std::ranges::find_if(kUnitTable, [&id](const Unit& known) { return id == known.id; });
        if (unit == std::end(kUnitTable))
            throw Error(QString("A language's data names the unknown unit \"%1\".").arg(id));
        units.set(unit - kUnitTable);
    }
    return units;
}

UnitSet unitsOf(Dimension dimension) {
    UnitSet units;
    for (std::size_t i = 0; i < std::size(kUnitTable); ++i)
        units[i] = kUnitTable[i].dimension == dimension;
    return units;
}

const Unit* firstUnit(const UnitSet& units) {
    for (std::size_t i = 0; i < std::size(kUnitTable); ++i)
        if (units[i])
            return &kUnitTable[i];
    return nullptr;
}

} // namespace beamscope::quantities
