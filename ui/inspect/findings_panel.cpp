#include "ui/inspect/findings_panel.h"

#include "core/analysis/checks.h"
#include "core/wording/findings.h"
#include "core/wording/mends.h"
#include "ui/common/card.h"
#include "ui/common/text.h"

#include <QGridLayout>
#include <QPushButton>

namespace beamscope {
namespace {

constexpr int kMostListedFindings = 12;
constexpr int kMostRepairedFindings = 3;

Label* wrappedLabel(const QString& text, Label::Role role) {
    auto* label = new Label(text, role);
    label->setWordWrap(true);
    label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    return label;
}

void clearOffers(QGridLayout& offers) {
    while (const std::unique_ptr<QLayoutItem> item{offers.takeAt(0)}) {
        item->widget()->hide();
        item->widget()->deleteLater(); // its own click may be what brought us here
    }
}

} // namespace

FindingsPanel::FindingsPanel(Inspector& inspector)
    : inspector_(inspector), reviews_(inspector.session().worker(), Priority::Soon),
      repairs_(inspector.session().worker(), Priority::Background), status_(wrappedLabel({}, Label::Muted)),
      list_(new QVBoxLayout(this)) {
    list_->setContentsMargins(0, 0, 0, 0);
    list_->setSpacing(10);
    list_->addWidget(status_);
    list_->addStretch();
    for (Channel* channel : {&reviews_, &repairs_})
        connect(channel, &Channel::failed, this, [this](const QString& message) {
            status_->setText(message);
            status_->show();
        });
    connect(&inspector, &Inspector::benchChanged, this, &FindingsPanel::forget);
    connect(&inspector, &Inspector::unsettled, this, [this] {
        if (reviews_.busy())
            forget();
        repairs_.cancel();
        repairsAsked_ = false;
        for (QGridLayout* offers : offers_)
            clearOffers(*offers);
    });
    connect(&inspector, &Inspector::rested, this, &FindingsPanel::check);
    connect(&inspector.state(), &InspectState::selectionChanged, this, [this] {
        if (const std::optional<Hypothesis> hypothesis = subject();
            checked_ && (!hypothesis || hypothesis->tokens != checked_))
            forget();
        check();
        if (!review_)
            showReview();
    });
    showReview();
}

std::optional<Hypothesis> FindingsPanel::subject() const {
    const InspectState& state = inspector_.state();
    if (!state.inspection() || !state.trace().done)
        return std::nullopt;
    if (state.mineSelected())
        return state.mine()->answer.mine;
    return state.atEnd() && state.selectedRank() >= 0 ? state.hypothesis() : state.trace().winner();
}

SplitText FindingsPanel::textOf(const Hypothesis& hypothesis) const {
    const InspectState& state = inspector_.state();
    return (state.mineSelected() ? state.mine()->inspection : *state.inspection()).join(hypothesis.tokens);
}

QString FindingsPanel::title() const {
    const InspectState& state = inspector_.state();
    if (state.mineSelected())
        return tr("Findings in your translation");
    return state.atEnd() && state.selectedRank() > 0 ? tr("Findings in hypothesis %1").arg(state.selectedRank() + 1)
                                                     : tr("Findings");
}

void FindingsPanel::forget() {
    reviews_.cancel();
    repairs_.cancel();
    repairsAsked_ = false;
    checked_.reset();
    review_.reset();
    showReview();
    emit reviewChanged();
}

void FindingsPanel::check() {
    const std::optional<Hypothesis> hypothesis =
        inspector_.settled() || inspector_.replaying() ? subject() : std::nullopt;
    if (!hypothesis)
        return;
    if (checked_) { // findings depend on the hypothesis alone, repairs on the settings too
        findRepairs();
        return;
    }
    checked_ = hypothesis->tokens;
    reviews_.run(
        [bench = inspector_.bench(), hypothesis = *hypothesis, target = textOf(*hypothesis),
         source = inspector_.state().inspection()->source.text, reader = inspector_.reader()](const Job& job) {
            return bench ? bench->review(hypothesis, target, job.progress)
                         : reviewWithoutModel(source, target.text, reader->get(job.progress), job.progress);
        },
        [this](Review review) {
            review_ = std::make_shared<const Review>(std::move(review));
            showReview();
            emit reviewChanged();
            findRepairs();
        });
}

void FindingsPanel::showReview() {
    for (QWidget* item : std::exchange(items_, {})) {
        item->hide();
        item->deleteLater();
    }
    offers_.clear();
    const int count = review_ ? std::ssize(review_->findings) : 0;
    status_->setVisible(count == 0 || count > kMostListedFindings);
    status_->setText(count > 0 ? tr("The weightiest %1 of %2:").arg(kMostListedFindings).arg(count)
                     : review_ ? "✓  " + allClear(review_->checked)
                     : inspector_.state().inspection() ? tr("Checking…")
                                                       : QString());
    for (int i = 0; i < std::min(count, kMostListedFindings); ++i) {
        const Finding& finding = review_->findings[i];
        const QString words = review_->textOf(finding);
        auto* item = new QFrame;
        item->setObjectName("finding");
        auto* grid = new QGridLayout(item);
        grid->setContentsMargins(10, 0, 0, 0);
        grid->setVerticalSpacing(3);
        grid->setColumnStretch(0, 1);
        grid->addWidget(
            wrappedLabel(titleOf(finding) + (words.isEmpty() ? "" : ":  " + shortened(words, 60)), Label::Strong));
        grid->addWidget(new Label(tr("%1% sure").arg(qRound(100 * finding.confidence)), Label::Muted), 0, 1,
                        Qt::AlignTop);
        grid->addWidget(wrappedLabel(reasonOf(finding), Label::Muted), 1, 0, 1, 2);
        QGridLayout* offers = offers_.emplace_back(new QGridLayout);
        offers->setContentsMargins(0, 3, 0, 0);
        offers->setSpacing(4);
        offers->setColumnStretch(2, 1);
        grid->addLayout(offers, 2, 0, 1, 2);
        list_->insertWidget(list_->count() - 1, items_.emplace_back(item));
    }
}

void FindingsPanel::findRepairs() {
    const InspectState& state = inspector_.state();
    if (!review_ || review_->findings.empty() || !inspector_.bench() || repairsAsked_ ||
        checked_ != state.trace().winner().tokens)
        return;
    repairsAsked_ = true;
    const int count = std::min<int>(kMostRepairedFindings, review_->findings.size());
    for (int i = 0; i < count; ++i)
        offers_[i]->addWidget(wrappedLabel(tr("Trying repairs…"), Label::Muted), 0, 0, 1, 3);
    repairs_.run(
        [this, count, bench = inspector_.bench(), trace = state.trace(), review = review_,
         steering = inspector_.steering()](const Job& job) {
            for (int i = 0; i < count; ++i) {
                job.yield();
                const Faulty faulty{&bench->sentence(), &trace, review.get(), review->findings[i], steering};
                job.post([this, i, repairs = beamscope::findRepairs(bench->engine(), faulty, job.progress)] {
                    showRepairs(i, repairs);
                });
            }
        },
        [] {});
}

void FindingsPanel::showRepairs(int finding, const std::vector<Repair>& repairs) {
    QGridLayout& offers = *offers_[finding];
    clearOffers(offers);
    if (repairs.empty())
        offers.addWidget(wrappedLabel(tr("None of the repairs tried removes it."), Label::Muted), 0, 0, 1, 3);
    for (int i = 0; i < repairs.size(); ++i) {
        const QString title = plainAction(titleOf(repairs[i]));
        QPushButton* button = i == 0 ? primaryButton(title) : new QPushButton(title);
        button->setObjectName("repair");
        button->setMinimumWidth(60);
        button->setToolTip(plainTip(repairs[i].review.target, tr("This was tried, and gives:")));
        connect(button, &QPushButton::clicked, this, [this, repair = repairs[i]] { apply(repair); });
        offers.addWidget(button, i / 2, i % 2);
    }
}

void FindingsPanel::apply(const Repair& repair) {
    InspectState& state = inspector_.state();
    if (repair.kind == RepairKind::Split) {
        emit splitRequested(repair.parts);
        return;
    }
    state.setStep(state.trace().lastStep());
    if (repair.kind == RepairKind::Hypothesis)
        state.select(Place{state.step(), repair.slot});
    else
        inspector_.steer(titleOf(repair), repair.steering, repair.options);
}

} // namespace beamscope
