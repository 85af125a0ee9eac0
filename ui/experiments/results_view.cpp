#include "ui/experiments/results_view.h"

#include "core/evaluation/result_files.h"
#include "core/evaluation/summary_text.h"
#include "core/evaluation/tuning.h"
#include "core/text/csv.h"
#include "ui/experiments/run_wording.h"

#include <QJsonDocument>
#include <QPushButton>
#include <QSplitter>
#include <QStackedWidget>
#include <QTabBar>

namespace beamscope {
namespace {

constexpr int kTuningTab = 2;

/// The result that a reader would look at first: the best one that has something to be compared with.
int mostTellingRun(const Experiment& experiment) {
    const Run* best = bestCoverageRun(experiment);
    const auto merit = [](const Run& run) { return std::pair(run.gain.has_value(), run.total.bleu()); };
    if (best == nullptr)
        best = &*std::ranges::max_element(experiment.runs, {}, merit);
    return static_cast<int>(best - experiment.runs.data());
}

} // namespace

ResultsView::ResultsView()
    : tabs_(new QTabBar), adopt_(primaryButton(tr("Save as the model's settings"))), body_(new QStackedWidget),
      figures_(new QStackedWidget) {
    tabs_->setObjectName("results");
    tabs_->setExpanding(false);
    for (const QString& title : {tr("Scorings and beams"), tr("Lengths"), tr("Tuned weights")})
        tabs_->addTab(title);
    adopt_->setObjectName("adopt");
    verdict_->setObjectName("verdict");
    auto* top = new Card({});
    top->header()->insertWidget(0, tabs_);
    top->header()->addWidget(adopt_);
    for (Label* label : {verdict_, scope_}) {
        label->setWordWrap(true);
        top->body()->addWidget(label);
    }

    figures_->addWidget(
        figurePair("scorings", {tr("Scorings by beam"), tr("BLEU against beam")}, scorings_, againstBeam_));
    figures_->addWidget(
        figurePair("lengths", {tr("Lengths"), tr("BLEU against sentence length")}, lengths_, againstLength_));
    figures_->addWidget(figurePair("weights", {tr("Chosen weights"), tr("Grid of weights")}, picks_, weights_));
    empty_->setAlignment(Qt::AlignCenter);
    empty_->setWordWrap(true);
    body_->addWidget(new Card({}, empty_));
    body_->addWidget(makeSplitter("figuresAndChanges", Qt::Vertical, {{figures_, 58}, {changes_, 42}}));

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(kCardGap);
    layout->addWidget(top);
    layout->addWidget(body_, 1);

    connect(tabs_, &QTabBar::currentChanged, this, &ResultsView::refresh);
    connect(adopt_, &QPushButton::clicked, this, &ResultsView::adoptRequested);
    connect(changes_, &ChangesList::sentenceChosen, this, &ResultsView::sentenceChosen);
    refresh();
}

QWidget* ResultsView::figurePair(const QString& name, const QStringList& titles, FigureView* left, FigureView* right) {
    left->setAccessibleName(titles[0]);
    right->setAccessibleName(titles[1]);
    for (FigureView* view : {left, right}) {
        view->tip = [this](int run) { return plainTip(runDetails(*experiment(), run), runTitle(*experiment(), run)); };
        connect(view, &FigureView::runChosen, this, &ResultsView::selectRun);
    }
    return makeSplitter(name, Qt::Horizontal, {{new Card(titles[0], left), 1}, {new Card(titles[1], right), 1}});
}

std::size_t ResultsView::tuningShown() const {
    return tabs_->currentIndex() == kTuningTab ? 1 : 0;
}

void ResultsView::showExperiment(std::shared_ptr<const Experiment> experiment, const QString& folder) {
    const std::size_t tuning = experiment->kind == Experiment::Kind::Tuning ? 1 : 0;
    const int run = mostTellingRun(*experiment);
    shown_[tuning] = {std::move(experiment), folder, run};
    if (tuning != tuningShown())
        tabs_->setCurrentIndex(tuning == 1 ? kTuningTab : 0);
    else
        refresh();
}

void ResultsView::clear() {
    shown_ = {};
    refresh();
}

void ResultsView::selectRun(int run) {
    shown_[tuningShown()].run = run;
    refresh();
}

void ResultsView::refresh() {
    const auto& [shown, folder, run] = shown_[tuningShown()];
    const bool tuning = tuningShown() == 1;
    figures_->setCurrentIndex(tabs_->currentIndex());
    body_->setCurrentIndex(shown ? 1 : 0);
    adopt_->setVisible(tuning && shown);
    verdict_->setVisible(shown != nullptr);
    scope_->setVisible(shown != nullptr);
    changes_->showRun(shown, run);
    if (!shown) {
        empty_->setText(tuning
                            ? tr("Which α and β suit this model?\n\nChoose Tune and a development set: sentences "
                                 "with reference translations that you will not test on.\nHundreds of settings "
                                 "share their work, so they cost little more than a few.")
                            : tr("Does coverage help on your text?\n\nChoose a file of sentences and a file of their "
                                 "reference translations, then Evaluate.\nYou get the tables and figures of Li et "
                                 "al. (2018) for this model, and the sentences behind each number."));
        return;
    }
    verdict_->setText(runVerdict(*shown, run));
    scope_->setText(scopeText(*shown));
    scope_->setToolTip(plainTip(costText(*shown) + '\n' + tr("The files are in %1.").arg(folder)));
    if (tuning) {
        picks_->setFigure(tuningPicksFigure(*shown));
        weights_->setFigure(weightGrid(*shown, run > 0 ? run : mostTellingRun(*shown)));
    } else {
        scorings_->setFigure(scoringsByBeam(*shown));
        againstBeam_->setFigure(bleuAgainstBeam(*shown));
        lengths_->setFigure(lengthsByBeam(*shown));
        againstLength_->setFigure(bleuAgainstLength(*shown, run));
    }
    for (FigureView* view : figures_->currentWidget()->findChildren<FigureView*>())
        view->setSelected(run);
}

std::vector<Export> ResultsView::exports() {
    const std::shared_ptr<const Experiment> shown = experiment();
    if (!shown)
        return {};
    std::vector<Export> all;
    const std::vector<FigureView*> views =
        tuningShown() == 1 ? std::vector<FigureView*>{picks_, weights_}
                           : std::vector<FigureView*>{scorings_, againstBeam_, lengths_, againstLength_};
    all.reserve(views.size() + 1);
    for (FigureView* view : views)
        all.push_back(view->exported(view->accessibleName(), *shown));
    all.push_back({tr("All numbers"), {"csv", "json"}, [shown](const QString& suffix) {
                       return suffix == "json" ? QJsonDocument(toJson(*shown)).toJson() : csvBytes(tableOf(*shown));
                   }});
    return all;
}

} // namespace beamscope
