#pragma once

#include "ui/common/card.h"
#include "ui/inspect/inspector.h"
#include "ui/inspect/margin_chart.h"

class QLineEdit;
class QSpinBox;

namespace beamscope {

/// One hypothesis's lead over another, with the words that go with its chart.
struct Comparison {
    QString title;
    Margin margin;
    QString note;

    /// Two ranks of the state's step, from 0 and in either order.
    static Comparison ofRanks(const InspectState& state, int one, int other);
    static Comparison ofMine(const WhyNot& answer);
};

/// Why one hypothesis beats another, or why the search did not choose the user's own translation.
class WhyCard : public Card {
    Q_OBJECT
public:
    explicit WhyCard(Inspector& inspector);

    /// Asks "why not this?" of the search, and of each later one. Empty text stops asking.
    /// `system` names whoever wrote it, if the user did not.
    void ask(const QString& translation, const QString& system = {});
    bool asking() const { return !question_.isEmpty(); }
    MarginChart* chart() const { return chart_; }
    QString answer() const { return answer_->text(); }

private:
    void askNow();
    void refresh();
    void compareRanks();
    void showComparison(const Comparison& comparison);

    Inspector& inspector_;
    Channel channel_;
    QString question_;
    QString system_;
    bool answered_ = false;
    QString refusal_; ///< why the question has no answer
    MarginChart* chart_ = new MarginChart;
    Label* answer_ = new Label;
    QPushButton* widen_ = primaryButton({});
    QWidget* pair_ = new QWidget;
    QSpinBox* first_;
    QSpinBox* second_;
    QLineEdit* mine_;
};

} // namespace beamscope
