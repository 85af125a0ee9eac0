#pragma once

#include "core/analysis/review.h"

#include <array>

namespace beamscope {

struct FindingFilter {
    KindSet kinds; ///< empty is all
    double leastConfidence = 0;

    bool passesAll() const { return kinds.empty() && leastConfidence == 0; }
    bool passes(const Finding& finding) const {
        return (kinds.empty() || kinds.has(finding.kind)) && finding.confidence >= leastConfidence;
    }
};

/// One system's findings over a file, by which systems are compared without a reference.
struct Tally {
    int lines = 0;
    int flagged = 0;                         ///< lines with a finding
    double weight = 0;                       ///< of all findings
    std::array<int, kFindingKinds> byKind{}; ///< findings

    void addLine(const std::vector<Finding>& findings) {
        ++lines;
        flagged += findings.empty() ? 0 : 1;
        for (const Finding& finding : findings) {
            weight += finding.weight();
            ++byKind.at(static_cast<std::size_t>(finding.kind));
        }
    }
    double percentFlagged() const { return lines == 0 ? 0 : 100.0 * flagged / lines; }
    double weightPerHundredLines() const { return lines == 0 ? 0 : 100 * weight / lines; }
};

} // namespace beamscope
