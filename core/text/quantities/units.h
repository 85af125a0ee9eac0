#pragma once

#include "core/text/quantities.h"

#include <span>

namespace beamscope::quantities {

enum class Dimension { Length, Area, Volume, Mass, Speed, Temperature, Duration, Data, Power, Share, Money };

struct Unit {
    const char* id; ///< ICU's identifier, or a currency's ISO code
    Dimension dimension;
    double factor = 1; ///< to the dimension's base unit
    double offset = 0; ///< added before the factor
    /// For a currency, another one of the same name. The word that their full names share is the plain name.
    const char* namesake = nullptr;
};

/// Indexed like a UnitSet. Where a word stands for several, the first is the one that is written.
std::span<const Unit> allUnits();

/// By identifiers with spaces between them. Throws Error for an unknown one.
UnitSet unitsNamed(const QString& ids);
UnitSet unitsOf(Dimension dimension);
/// Null for an empty set.
const Unit* firstUnit(const UnitSet& units);

} // namespace beamscope::quantities
