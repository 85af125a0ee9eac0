#pragma once

#include "core/analysis/checks.h"
#include "ui/common/card.h"
#include "ui/inspect/attention_plot.h"
#include "ui/inspect/inspect_state.h"

namespace beamscope {

/// The attention and coverage of the state's selected hypothesis.
class AttentionCard : public Card {
    Q_OBJECT
public:
    explicit AttentionCard(InspectState& state);

    AttentionPlot* plot() const { return plot_; }
    /// Shows a readable window on a long sentence instead of all of it, and drops the bars when it is narrow.
    void followReading();
    /// The whole table on a slide. The state must show a search.
    Export exported(const QString& name) const;
    void setGrain(Grain grain);
    /// Marks the source words of its findings while its translation is the one selected.
    void setReview(std::shared_ptr<const Review> review);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void refresh();
    void markFindings();

    InspectState& state_;
    AttentionPlot* plot_ = new AttentionPlot;
    QPushButton* fit_;
    QPushButton* pieces_;
    std::shared_ptr<const Review> review_;
    bool following_ = false;
};

} // namespace beamscope
