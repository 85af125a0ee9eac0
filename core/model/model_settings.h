#pragma once

#include "core/model/attention_choice.h"
#include "core/model/quirks.h"
#include "core/search/scoring.h"

#include <QJsonObject>

#include <array>
#include <map>
#include <optional>

namespace beamscope {

struct ModelInfo;

/// A setting that weighs a term of the score, and so can be tuned.
struct Weight {
    const char* flag;
    const char* symbol;
    double SearchOptions::*value;
    bool Terms::*term;
    const char* meaning;
};

inline constexpr std::array<Weight, 5> kWeights{{
    {"alpha", "α", &SearchOptions::alpha, &Terms::cs, "Weight of the coverage score, 0 to 1."},
    {"beta", "β", &SearchOptions::beta, &Terms::cs, "Floor under each coverage, 0 to 1."},
    {"ln-weight", "w", &SearchOptions::lnWeight, &Terms::ln, "Exponent of length normalisation, 0 to 5."},
    {"ln-offset", "d", &SearchOptions::lnOffset, &Terms::ln, "Offset of length normalisation, 0 to 100."},
    {"cp-weight", "γ", &SearchOptions::cpWeight, &Terms::cp, "Weight of the coverage penalty, 0 to 10."},
}};

/// The profile of one model for one pair of languages: the attention that makes the best coverage, settings for each
/// scoring, and quirks.
struct ModelSettings {
    AttentionChoice attention;
    /// [layer × heads + head], 0 to 1: how often the head points at the source word that a target word depends on,
    /// read as the word is predicted, and one step later.
    std::vector<double> headQuality;
    std::vector<double> headQualityLater;

    Scoring scoring = scoringNamed("ln+cs");         ///< the default
    std::map<std::string_view, SearchOptions> tuned; ///< by the scoring's name
    Quirks quirks;

    /// The tuned settings of a scoring, or cautious ones if it has not been tuned.
    SearchOptions optionsFor(const Scoring& wanted) const;
    SearchOptions defaults() const { return optionsFor(scoring); }

    /// The profile for a model's pair. That is the first of the user's file for the pair, the user's for all pairs,
    /// and the same two as they ship with Beamscope. None if the pair was never calibrated.
    static std::optional<ModelSettings> find(const ModelInfo& model);
    /// Those of the profile that ships with Beamscope, else those of its architecture.
    static Quirks quirksOf(const ModelInfo& model);
    /// Saves what was measured as the user's profile for the pair, and returns the file's path. Quirks are left out.
    QString save(const ModelInfo& model) const;
};

/// Keys are named as the command line's flags. Reading throws std::invalid_argument for a value out of range.
QJsonObject toJson(const SearchOptions& options);
SearchOptions searchOptionsFromJson(const QJsonObject& object, SearchOptions defaults = {});

QString nameOf(const Scoring& scoring);

} // namespace beamscope
