#include "ui/compare/search_pair.h"

#include "core/text/text_file.h"
#include "ui/inspect/attention_card.h"
#include "ui/inspect/sentence_edit.h"

#include <QPushButton>

namespace beamscope {
namespace {

constexpr int kCompareTypingPauseMs = 300;

} // namespace

SearchPair::SearchPair(Session& session)
    : session_(session), source_(new SentenceEdit), parting_(new Label), goThere_(new QPushButton) {
    source_->setObjectName("compareSource");
    source_->setAccessibleName(tr("Source"));
    source_->setPlaceholderText(tr("Type a sentence to translate in two ways"));
    parting_->setObjectName("parting");
    parting_->setWordWrap(true);
    parting_->setMinimumHeight(2 * fontMetrics().height());
    goThere_->setObjectName("goToParting");
    goThere_->setCheckable(true);
    goThere_->hide();
    connect(goThere_, &QPushButton::toggled, this, [this](bool on) {
        for (CompareSide* side : {&a_, &b_})
            side->state().setStep(on && partingStep_ ? *partingStep_ : std::numeric_limits<int>::max());
    });
    auto* verdict = new Card({});
    auto* verdictRow = new QHBoxLayout;
    verdictRow->addWidget(parting_, 1);
    verdictRow->addWidget(goThere_);
    verdict->body()->addLayout(verdictRow);

    // A grid, so that the rows of the two coverage charts line up.
    auto* grid = new QGridLayout(cards_);
    grid->setContentsMargins({});
    grid->setSpacing(kCardGap);
    grid->addWidget(new Card(tr("Source"), source_), 0, 0, 1, 4);
    for (CompareSide* side : {&a_, &b_}) {
        const int column = side == &a_ ? 1 : 2;
        grid->addWidget(side->settingsCard(), 1, side == &a_ ? 0 : 3, 3, 1);
        grid->addWidget(side->translationCard(), 1, column);
        grid->addWidget(side->coverageCard(), 3, column);
        grid->setColumnStretch(column, 1);
        connect(&side->inspector(), &Inspector::finished, this, &SearchPair::compare);
        connect(&side->inspector(), &Inspector::unsettled, this, [this] {
            comparing_.cancel();
            showDifference({}, {});
        });
        connect(&side->state(), &InspectState::selectionChanged, this, &SearchPair::markChanges);
        connect(&side->state(), &InspectState::hoverChanged, this, [this, side] {
            CompareSide& other = side == &a_ ? b_ : a_;
            if (other.state().inspection() && side->state().inspection() &&
                other.state().inspection()->source == side->state().inspection()->source)
                other.coverageCard()->plot()->setLitWords(side->state().hover().source, -1);
        });
    }
    grid->addWidget(verdict, 2, 1, 1, 2);
    grid->setRowStretch(3, 1);
    auto* whole = new QVBoxLayout(this);
    whole->setContentsMargins({});
    whole->addWidget(cards_);

    typing_.setSingleShot(true);
    typing_.callOnTimeout(this, &SearchPair::translate);
    connect(source_, &SentenceEdit::textChanged, this, [this] { typing_.start(kCompareTypingPauseMs); });
    connect(source_, &SentenceEdit::entered, this, &SearchPair::translate);
    for (Channel* channel : {&comparing_, &listing_})
        connect(channel, &Channel::failed, &session, &Session::showError);
    connect(&session, &Session::engineChanged, this, &SearchPair::followWindowsModel);
    followWindowsModel();
}

SearchPair::~SearchPair() {
    delete cards_; // they refer to the sides, which would otherwise go first
}

QString SearchPair::source() const {
    return source_->toPlainText();
}

void SearchPair::setSource(const QString& text) {
    source_->setPlainText(text);
    translate();
}

/// The first comparison is the paper's: log P alone against the model's tuned scoring.
void SearchPair::followWindowsModel() {
    const auto& engine = session_.engine();
    if (!engine || engine == a_.session().engine() || engine == b_.session().engine())
        return;
    a_.session().setEngine(engine, session_.modelOptions());
    a_.session().setScoring(scoringNamed("base"));
    b_.session().setEngine(engine, session_.modelOptions());
}

void SearchPair::translate() {
    typing_.stop();
    fitTexts();
    for (CompareSide* side : {&a_, &b_})
        side->inspector().setSentence(cleanText(source()).simplified());
}

void SearchPair::fitTexts() {
    source_->fitTo(source(), 1);
    for (CompareSide* side : {&a_, &b_})
        side->text()->fitTo(source(), 1, 5);
}

void SearchPair::compare() {
    const auto ready = [](CompareSide& side) { return side.inspector().settled() && side.state().inspection(); };
    if (!ready(a_) || !ready(b_))
        return;
    comparing_.run(
        [a = a_.state().inspection(), modelA = a_.session().engine()->model, b = b_.state().inspection(),
         modelB = b_.session().engine()->model](const Job&) {
            return std::pair(diffWords(a->join(a->trace.winner().tokens), b->join(b->trace.winner().tokens)),
                             partingOf(a->trace, *modelA, b->trace, *modelB));
        },
        [this](const auto& result) { showDifference(result.first, result.second); });
}

void SearchPair::showDifference(std::vector<WordChange> changes, const std::optional<Parting>& parting) {
    changes_ = std::move(changes);
    parting_->setText(parting ? describe(*parting) : QString());
    partingStep_ = !parting ? std::nullopt : parting->beams ? parting->beams : parting->leaders;
    goThere_->setChecked(false);
    goThere_->setVisible(partingStep_.has_value());
    goThere_->setText(tr("Show step %1").arg(partingStep_.value_or(0) + 1));
    markChanges();
}

void SearchPair::markChanges() {
    for (CompareSide* side : {&a_, &b_}) {
        std::vector<Span> spans;
        for (const WordChange& change : changes_)
            if (side->showsWinner())
                spans.push_back(side == &a_ ? change.a : change.b);
        side->text()->setChanged(std::move(spans));
    }
}

std::vector<Export> SearchPair::exports() {
    if (!a_.state().inspection() || !b_.state().inspection())
        return {};
    return {widgetExport(tr("Comparison"), this), a_.coverageCard()->exported(tr("Coverage A")),
            b_.coverageCard()->exported(tr("Coverage B"))};
}

void SearchPair::showEvent(QShowEvent* /*event*/) {
    fitTexts();
    a_.inspector().setActive(true);
    b_.inspector().setActive(true);
    listing_.run([](const Job&) { return listModelChoices(); },
                 [this](const std::vector<ModelChoice>& models) {
                     a_.setModels(models);
                     b_.setModels(models);
                 });
}

void SearchPair::hideEvent(QHideEvent* /*event*/) {
    a_.inspector().setActive(false);
    b_.inspector().setActive(false);
}

} // namespace beamscope
