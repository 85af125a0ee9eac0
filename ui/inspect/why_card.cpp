#include "ui/inspect/why_card.h"

#include <QLineEdit>
#include <QPushButton>
#include <QSpinBox>

namespace beamscope {

Comparison Comparison::ofRanks(const InspectState& state, int one, int other) {
    const auto [better, worse] = std::minmax(one, other);
    const Trace& trace = state.trace();
    const Terms terms = trace.termsAt(state.step());
    const Margin margin = marginBetween(trace.hypothesis(state.step(), state.rows()[better].slot),
                                        trace.hypothesis(state.step(), state.rows()[worse].slot), terms, trace.options,
                                        state.inspection()->source, state.inspection()->attention);
    return {WhyCard::tr("Why %1 beats %2").arg(better + 1).arg(worse + 1), margin,
            margin.lead < 0    ? WhyCard::tr("It ranks higher because it has finished.")
            : margin.swapAlpha ? WhyCard::tr("They swap at α = %1.").arg(formatNumber(*margin.swapAlpha, 3))
            : terms.cs         ? WhyCard::tr("No α makes them swap.")
                               : QString()};
}

Comparison Comparison::ofMine(const WhyNot& answer) {
    return {WhyCard::tr("Why not mine"), answer.margin, WhyCard::tr("The winner's score less yours.")};
}

WhyCard::WhyCard(Inspector& inspector)
    : Card(tr("Why one beats another")), inspector_(inspector), channel_(inspector.session().worker(), Priority::Soon),
      first_(new QSpinBox), second_(new QSpinBox), mine_(new QLineEdit) {
    auto* row = new QHBoxLayout(pair_);
    row->setContentsMargins(0, 0, 0, 0);
    for (QSpinBox* box : {first_, second_}) {
        box->setObjectName("rank");
        box->setButtonSymbols(QAbstractSpinBox::NoButtons);
        box->setAlignment(Qt::AlignCenter);
        box->setKeyboardTracking(false);
        box->setRange(1, kMaxBeam);
        box->setFixedWidth(34);
        box->setToolTip(tr("Compare any two hypotheses by their ranks."));
        box->setAccessibleName(box == first_ ? tr("Rank of one hypothesis") : tr("Rank of the other"));
        row->addWidget(box);
    }
    row->insertWidget(1, new Label(tr("and"), Label::Muted));
    mine_->setObjectName("mine");
    mine_->setPlaceholderText(tr("Why not mine? Type it here…"));
    mine_->setAccessibleName(tr("Your own translation"));
    mine_->setClearButtonEnabled(true);
    mine_->setEnabled(false);

    answer_->setObjectName("answer");
    answer_->setWordWrap(true);
    answer_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    widen_->setObjectName("widen");
    auto* content = new QWidget;
    auto* column = new QVBoxLayout(content);
    column->setContentsMargins(0, 0, 0, 0);
    column->addWidget(answer_);
    column->addWidget(widen_, 0, Qt::AlignLeft);
    column->addWidget(chart_, 1);
    body()->addWidget(scrolling(content), 1);
    auto* foot = new QWidget;
    auto* fields = new QHBoxLayout(foot);
    fields->setContentsMargins(0, 0, 0, 0);
    fields->addWidget(mine_, 1);
    fields->addWidget(pair_);
    body()->addWidget(foot);
    connect(mine_, &QLineEdit::returnPressed, this,
            [this] { ask(mine_->text(), mine_->isModified() ? QString() : system_); });
    connect(mine_, &QLineEdit::textChanged, this, [this](const QString& text) {
        if (text.isEmpty() && !question_.isEmpty())
            ask({});
    });
    connect(&inspector, &Inspector::benchChanged, this, [this] { mine_->setEnabled(inspector_.bench() != nullptr); });

    InspectState& state = inspector.state();
    connect(first_, &QSpinBox::valueChanged, this, &WhyCard::refresh);
    connect(second_, &QSpinBox::valueChanged, this, [&state](int rank) { state.selectRank(rank - 1); });
    connect(widen_, &QPushButton::clicked, this, [this, &state] {
        SearchOptions options = inspector_.options();
        options.beam = state.mine()->answer.beam.value_or(options.beam);
        inspector_.steer(widen_->text(), inspector_.steering(), options);
    });
    connect(chart_, &MarginChart::wordHovered, this, [&state](int word) { state.setHover({.source = word}); });
    connect(&state, &InspectState::hoverChanged, this, [this, &state] { chart_->setLitWord(state.hover().source); });
    connect(&state, &InspectState::selectionChanged, this, &WhyCard::refresh);
    connect(&inspector, &Inspector::unsettled, &channel_, &Channel::cancel);
    connect(&inspector, &Inspector::rested, this, &WhyCard::askNow);
    connect(&channel_, &Channel::failed, this, [this](const QString& message) {
        refusal_ = message;
        refresh();
    });
    refresh();
}

void WhyCard::ask(const QString& translation, const QString& system) {
    system_ = system;
    question_ = translation.trimmed();
    mine_->setText(translation);
    answered_ = false;
    refusal_.clear();
    channel_.cancel();
    inspector_.state().setMine(nullptr);
    askNow();
}

void WhyCard::askNow() {
    if (question_.isEmpty() || !inspector_.settled())
        return;
    refusal_.clear();
    channel_.run(
        [bench = inspector_.bench(), trace = inspector_.state().trace(), question = question_, system = system_,
         steering = inspector_.steering()](const Job& job) {
            WhyNot answer = whyNot(bench->model(), bench->sentence(), trace, question, steering, job.progress, system);
            Inspection inspection = *bench->inspect(answer.forced);
            return std::make_shared<const Mine>(Mine{std::move(answer), std::move(inspection)});
        },
        [this](std::shared_ptr<const Mine> mine) {
            const bool wins = mine->answer.verdict == WhyNot::Verdict::Wins;
            inspector_.state().setMine(std::move(mine));
            if (!std::exchange(answered_, true) &&
                !wins) // later answers follow a slider, and leave the selection alone
                inspector_.state().selectMine();
        });
}

void WhyCard::refresh() {
    const InspectState& state = inspector_.state();
    const bool asking = !question_.isEmpty() && state.inspection() && !(state.chosen() && state.selectedRank() > 0);
    const WhyNot* answer = asking && state.mine() ? &state.mine()->answer : nullptr;
    answer_->setVisible(asking);
    widen_->setVisible(answer != nullptr && answer->beam);
    pair_->setVisible(!asking && state.rows().size() > 1);
    if (!asking) {
        compareRanks();
        return;
    }
    caption()->setText(tr("Why not mine"));
    answer_->setText(
        answer != nullptr
            ? tr("In the search of %1: %2").arg(state.inspection()->model.section('/', -1), answer->summary)
        : refusal_.isEmpty() ? tr("Scoring it…")
                             : refusal_);
    if (answer != nullptr && answer->beam)
        widen_->setText(tr("Set the beam to %1").arg(*answer->beam));
    if (answer != nullptr && answer->verdict != WhyNot::Verdict::Wins)
        showComparison(Comparison::ofMine(*answer));
    else
        chart_->setTerms({}, 0, {});
}

void WhyCard::compareRanks() {
    const InspectState& state = inspector_.state();
    const int count = state.rows().size();
    if (count < 2) {
        caption()->setText(tr("Why one beats another"));
        chart_->setTerms({}, 0, count == 1 ? tr("There is only one hypothesis, so nothing to compare.") : QString());
        return;
    }
    const int first = std::min(first_->value(), count) - 1;
    int second = std::max(0, state.selectedRank());
    if (second == first)
        second = first == 0 ? 1 : 0;
    const QSignalBlocker quietFirst(first_);
    const QSignalBlocker quietSecond(second_);
    first_->setValue(first + 1);
    second_->setValue(second + 1);

    showComparison(Comparison::ofRanks(state, first, second));
}

void WhyCard::showComparison(const Comparison& comparison) {
    const int words = std::clamp(height() / font().pixelSize() / 2 - (answer_->isHidden() ? 7 : 10), 1, 5);
    caption()->setText(comparison.title);
    chart_->setTerms(largestTerms(comparison.margin, inspector_.state().inspection()->source, words),
                     comparison.margin.lead, comparison.note);
}

} // namespace beamscope
