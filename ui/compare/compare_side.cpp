#include "ui/compare/compare_side.h"

#include "core/wording/file_check.h"
#include "core/wording/findings.h"
#include "ui/inspect/attention_card.h"
#include "ui/inspect/attention_dialog.h"
#include "ui/inspect/hypothesis_list.h"
#include "ui/inspect/search_panel.h"
#include "ui/inspect/sentence_edit.h"

#include <QComboBox>
#include <QPushButton>
#include <QSplitter>

namespace beamscope {

std::vector<ModelChoice> listModelChoices() {
    std::vector<ModelChoice> choices;
    for (const ListedModel& model : listModels())
        for (const QString& to : model.to.isEmpty() && !model.reader ? QStringList{QString()} : model.to)
            choices.push_back({model, to});
    std::erase_if(choices, [](const ModelChoice& choice) { return !choice.model.atHand(); });
    return choices;
}

CompareSide::CompareSide(Session& window, const QString& name)
    : window_(window), name_(name), coverage_(new AttentionCard(state_)) {
    makeSettingsCard();
    makeTranslationCard();
    coverage_->caption()->setText(tr("Coverage %1").arg(name));
    coverage_->plot()->setHeatmapVisible(false);
    auto* heatmap = new QPushButton(tr("Heatmap"));
    heatmap->setFlat(true);
    heatmap->setCheckable(true);
    coverage_->header()->addWidget(heatmap);
    connect(heatmap, &QPushButton::toggled, coverage_->plot(), &AttentionPlot::setHeatmapVisible);

    connect(&session_, &Session::failed, &window, &Session::showError);
    connect(&inspector_, &Inspector::failed, &window, &Session::showError);
    connect(&reviews_, &Channel::failed, &window, &Session::showError);
    connect(&session_, &Session::engineChanged, this, &CompareSide::showModels);
    connect(&session_, &Session::openingChanged, this, &CompareSide::showModels);
    connect(&state_, &InspectState::selectionChanged, this, &CompareSide::showTranslation);
    connect(&inspector_, &Inspector::rested, this, &CompareSide::reviewTranslation);
    connect(&inspector_, &Inspector::unsettled, this, [this] {
        reviews_.cancel();
        review_.reset();
        showReview();
    });
}

void CompareSide::makeSettingsCard() {
    model_ = new QComboBox;
    model_->setObjectName("sideModel");
    model_->setAccessibleName(tr("Model %1").arg(name_));
    model_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(model_, &QComboBox::activated, this, [this](int index) {
        if (!model_->itemData(index).isValid())
            return;
        const ModelChoice choice = models_[model_->itemData(index).toInt()];
        ModelOptions options = window_.modelOptions();
        const QString from = window_.engine() ? window_.engine()->from() : QString();
        options.from = choice.model.translates(from, choice.to) ? from : QString();
        options.to = choice.to;
        // The scoring and the beam stay, so that only the model differs. The weights are that model's tuned ones.
        session_.openModel(
            choice.model.name, options,
            [before = session_.options()](const Engine& engine, SearchOptions& search, AttentionChoice&) {
                search = engine.settings.optionsFor(before.scoring);
                search.beam = before.beam;
            });
    });
    auto* panel = new SearchPanel(session_);
    connect(panel, &SearchPanel::attentionRequested, this,
            [this] { (new AttentionDialog(inspector_, settings_))->show(); });
    auto* card = new Card(tr("Search %1").arg(name_));
    card->body()->addWidget(model_);
    card->body()->addWidget(scrolling(panel), 1);
    settings_ =
        makeSplitter("compareSide" + name_, Qt::Vertical, {{card, 58}, {new Card({}, new HypothesisList(state_)), 42}});
    card->setObjectName("search" + name_);
    settings_->setFixedWidth(23 * settings_->font().pixelSize());
}

void CompareSide::makeTranslationCard() {
    text_ = new SentenceEdit;
    text_->setObjectName("translation" + name_);
    text_->setAccessibleName(tr("Translation %1").arg(name_));
    text_->setReadOnly(true);
    findings_ = new Label;
    findings_->setObjectName("findings" + name_);
    findings_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    auto* inspect = new QPushButton(tr("Open in Inspect"));
    inspect->setObjectName("inspect" + name_);
    inspect->setFlat(true);
    connect(inspect, &QPushButton::clicked, this, &CompareSide::openInInspect);
    translation_ = new Card(tr("Translation %1").arg(name_), text_);
    translation_->header()->addWidget(inspect);
    translation_->body()->addWidget(findings_);
}

void CompareSide::setModels(std::vector<ModelChoice> models) {
    models_ = std::move(models);
    showModels();
}

void CompareSide::showModels() {
    const auto& engine = session_.engine();
    model_->clear();
    int current = -1;
    for (int i = 0; i < models_.size(); ++i) {
        const ModelChoice& choice = models_[i];
        const QString languages = choice.to.isEmpty() ? QString() : "  →  " + choice.to;
        model_->addItem(choice.model.name.section('/', -1) + languages, i);
        if (engine && engine->name == choice.model.name &&
            (choice.to.isEmpty() || engine->model->info().to == choice.to))
            current = i;
    }
    if (!session_.opening().isEmpty() || current < 0) {
        model_->addItem(!session_.opening().isEmpty() ? tr("Opening %1").arg(session_.opening().section('/', -1))
                        : engine                      ? describeEngine(*engine)
                                                      : tr("No model"));
        current = model_->count() - 1;
    }
    model_->setCurrentIndex(current);
}

void CompareSide::showTranslation() {
    const QString text = state_.inspection() ? state_.target().text : QString();
    if (text != text_->toPlainText())
        text_->setPlainText(text);
    const bool other = state_.inspection() && state_.trace().done && !showsWinner();
    translation_->caption()->setText(other ? tr("%1: hypothesis %2 at step %3")
                                                 .arg(name_)
                                                 .arg(std::max(0, state_.selectedRank()) + 1)
                                                 .arg(state_.step() + 1)
                                           : tr("Translation %1").arg(name_));
    showReview();
}

void CompareSide::reviewTranslation() {
    if (!inspector_.settled() || !state_.inspection())
        return;
    reviews_.run(
        [bench = inspector_.bench(), winner = state_.trace().winner()](const Job& job) {
            const Translated translated{&bench->sentence(), &winner};
            return review(bench->engine().checker(), {&translated, 1}, ReviewDepth::Thorough, job.progress).front();
        },
        [this](Review review) {
            review_ = std::make_shared<const Review>(std::move(review));
            showReview();
        });
}

void CompareSide::showReview() {
    const std::shared_ptr<const Review> review = showsWinner() ? review_ : nullptr;
    std::vector<Finding> findings = review ? review->findings : std::vector<Finding>();
    QStringList titles;
    QStringList reasons;
    for (const Finding& finding : findings) {
        titles << summaryOf(finding, review->textOf(finding));
        reasons << titles.back() + " (" + reasonOf(finding) + ')';
    }
    const bool clear = review && findings.empty();
    findings_->setRole(findings.empty() ? Label::Muted : Label::Warning);
    findings_->setText(clear ? tr("No findings") : titles.join("  ·  "));
    findings_->setToolTip(!review ? QString() : plainTip(clear ? allClear(review->checked) : reasons.join('\n')));
    std::erase_if(findings, [](const Finding& finding) { return finding.inSource; });
    text_->setFindings(findings);
    coverage_->setReview(review);
}

void CompareSide::openInInspect() {
    if (!state_.inspection())
        return;
    const InspectRequest request{state_.inspection()->source.text, session_.options(), session_.attention()};
    if (window_.engine() != session_.engine())
        window_.setEngine(session_.engine(), session_.modelOptions());
    window_.inspect(request);
}

} // namespace beamscope
