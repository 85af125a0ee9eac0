#pragma once

#include "core/model/inspection.h"

#include <variant>

namespace beamscope {

/// What a lesson may speak of: its searches as they were decoded, and what the learner has on screen.
struct Facts {
    /// By the lesson's names for them. "now" is the one on screen.
    std::map<QString, std::shared_ptr<const Inspection>> searches;
    int shownStep = 0; ///< from 1
    int shownRank = 0; ///< of the selected hypothesis, from 1
};

using Fact = std::variant<double, QString, bool>;
/// In the order of Fact's alternatives.
enum class FactType { Number, Text, Truth };

/// One hypothesis of a search.
struct Subject {
    const Inspection& search;
    int step; ///< from 0
    Hypothesis hypothesis;

    /// Rank and step count from 1, and step 0 is the last. Throws Error if the search has no such hypothesis.
    static Subject in(const Inspection& search, int rank, int step);
};

/// Something that can be asked of a hypothesis.
struct FactField {
    const char* name;
    FactType type;
    bool takesText;
    /// Throws Error for a word that the source lacks.
    Fact (*read)(const Subject& subject, const QString& text);
};

std::span<const FactField> factFields();

} // namespace beamscope
