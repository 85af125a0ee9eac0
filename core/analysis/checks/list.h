#pragma once

#include "core/analysis/evidence.h"

namespace beamscope {

/// What one check found, or nothing at all if it lacks the evidence to look.
using Found = std::optional<std::vector<Finding>>;

// Each is a file of this folder, and a line of the list in list.cpp.
Found findWrongLength(const Evidence& evidence);
Found findCutOff(const Evidence& evidence);
Found findCopies(const Evidence& evidence);
Found findWrongLanguage(const Evidence& evidence);
Found findUnrelated(const Evidence& evidence);
Found findRepeats(const Evidence& evidence);
Found findChangedCodes(const Evidence& evidence);
Found findChangedQuantities(const Evidence& evidence);
Found findMissedTerms(const Evidence& evidence);
Found findChangedNegations(const Evidence& evidence);
Found findChangedNames(const Evidence& evidence);
Found findOmissions(const Evidence& evidence);
Found findAdditions(const Evidence& evidence);
Found findChangedMeaning(const Evidence& evidence);

} // namespace beamscope
