#pragma once

#include "ui/common/card.h"
#include "ui/inspect/inspector.h"
#include "ui/inspect/margin_chart.h"

class QSpinBox;

namespace beamscope {

/// Why one hypothesis beats another, or why the search did not choose the user's own translation.
class WhyCard : public Card {
    Q_OBJECT
public:
    explicit WhyCard(Inspector& inspector, QWidget* parent = nullptr);

    /// Asks "why not this?" of the search, and of each later one. Empty text stops asking.
    void ask(const QString& translation);
    MarginChart* chart() const { return chart_; }
    QString answer() const { return answer_->text(); }

private:
    void askNow();
    void refresh();
    void compareRanks();
    void showMargin(const Margin& margin, const QString& note);

    Inspector& inspector_;
    Channel channel_;
    QString question_;
    bool answered_ = false;
    QString refusal_; ///< why the question has no answer
    MarginChart* chart_ = new MarginChart;
    Label* answer_ = new Label;
    QPushButton* widen_ = primaryButton({});
    QWidget* pair_ = new QWidget;
    QSpinBox* first_;
    QSpinBox* second_;
};

} // namespace beamscope
