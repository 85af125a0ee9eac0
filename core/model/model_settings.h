#pragma once

#include "core/model/attention_choice.h"
#include "core/model/quirks.h"
#include "core/search/scoring.h"

#include <QJsonObject>

#include <map>
#include <optional>

namespace beamscope {

/// What has been measured for one model: the attention that makes the best coverage, and settings for each scoring.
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

    /// The user's settings for the model with this fingerprint, else those that ship with Beamscope, else none.
    static std::optional<ModelSettings> find(const QString& fingerprint);
    /// Saves them as the user's, and returns the file's path.
    QString save(const QString& fingerprint) const;
};

/// Keys are named as the command line's flags. Reading throws std::invalid_argument for a value out of range.
QJsonObject toJson(const SearchOptions& options);
SearchOptions searchOptionsFromJson(const QJsonObject& object, SearchOptions defaults = {});

QString nameOf(const Scoring& scoring);

} // namespace beamscope
