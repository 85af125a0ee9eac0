#pragma once

#include "core/translation/repair.h"
#include "ui/inspect/inspector.h"

#include <QWidget>

class QGridLayout;
class QVBoxLayout;

namespace beamscope {

class Label;

/// What is wrong with the selected translation, and for the winner, the repairs that were tried and work.
class FindingsPanel : public QWidget {
    Q_OBJECT
public:
    explicit FindingsPanel(Inspector& inspector);

    /// Null until the translation has been checked.
    const std::shared_ptr<const Review>& review() const { return review_; }
    /// "Findings", or whose they are if not the winner's.
    QString title() const;

signals:
    void reviewChanged();
    void splitRequested(const std::vector<beamscope::Span>& parts);

private:
    /// The hypothesis to check: the selected one if it is the user's or of the last beam, else the winner.
    std::optional<Hypothesis> subject() const;
    SplitText textOf(const Hypothesis& hypothesis) const;
    void forget();
    void check();
    void showReview();
    void findRepairs();
    void showRepairs(int finding, const std::vector<Repair>& repairs);
    void apply(const Repair& repair);

    Inspector& inspector_;
    Channel reviews_;
    Channel repairs_;
    std::optional<std::vector<Token>> checked_; ///< the hypothesis that review_ is of, or is being made for
    std::shared_ptr<const Review> review_;
    bool repairsAsked_ = false;
    Label* status_;
    QVBoxLayout* list_;
    std::vector<QWidget*> items_;
    std::vector<QGridLayout*> offers_; ///< [items_]
};

} // namespace beamscope
