#pragma once

#include "core/analysis/why_not.h"
#include "core/analysis/winner_map.h"
#include "core/translation/repair.h"

#include <QJsonObject>

namespace beamscope {

/// What `beamscope explain` says, built up part by part, both as text and as JSON. Steps and ranks count from 1.
class ExplainReport {
public:
    /// Begins with the translation and the last beam. The arguments must outlive the report.
    ExplainReport(const Model& model, const Sentence& sentence, const Trace& trace, const Review& review);

    /// `repairs` has a list for each of the review's findings, or none at all if they were not looked for.
    void addFindings(const std::vector<std::vector<Repair>>& repairs);
    void addMargin(int rankA, int rankB, const Margin& margin);
    void addWhyNot(const WhyNot& answer, const Review& ofMine, const QString& modelName);
    void addNextWords(const std::vector<Alternative>& words);
    void addMap(const WinnerMap& map);
    void addComparison(const Model& otherModel, const Trace& otherTrace, const Review& otherReview);

    const QString& text() const { return text_; }
    const QJsonObject& json() const { return json_; }

private:
    QString marginText(const Margin& margin) const;
    QJsonObject marginJson(const Margin& margin) const;

    const Model& model_;
    const Sentence& sentence_;
    const Trace& trace_;
    const Review& review_;
    QString text_;
    QJsonObject json_;
};

} // namespace beamscope
