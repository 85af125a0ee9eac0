#include "ui/inspect/search_panel.h"

#include "ui/common/number_slider.h"
#include "ui/common/text.h"
#include "ui/inspect/wording.h"

#include <QComboBox>
#include <QDoubleSpinBox>
#include <QPushButton>
#include <QScrollArea>
#include <QTimer>
#include <QVBoxLayout>

namespace beamscope {
namespace {

void scrollIntoView(QWidget& widget) {
    for (QWidget* outer = widget.parentWidget(); outer != nullptr && widget.isVisible(); outer = outer->parentWidget())
        if (auto* area = qobject_cast<QScrollArea*>(outer))
            area->ensureWidgetVisible(&widget, 0, 0);
}

QPushButton* disclosureButton(const QString& text, const char* name) {
    auto* button = new QPushButton(QIcon(":/icons/forward.svg"), text);
    button->setObjectName(name);
    button->setIconSize({12, 12});
    button->setFlat(true);
    button->setProperty("disclosure", true);
    button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    return button;
}

} // namespace

SearchPanel::SearchPanel(Session& session, Qt::Orientation orientation)
    : session_(session), scoring_(new QComboBox), formula_(new Label), legend_(new Label({}, Label::Muted)),
      attention_(disclosureButton({}, "attention")), toggle_(disclosureButton(tr("Length norm and penalty"), "more")) {
    makeControls();
    orientation == Qt::Vertical ? layOutColumn() : layOutBar();
    more_->hide();
    connect(toggle_, &QPushButton::clicked, this, &SearchPanel::showMore);
    connect(&session, &Session::changed, this, &SearchPanel::refresh);
    refresh();
}

void SearchPanel::makeControls() {
    scoring_->setObjectName("scoring");
    scoring_->setAccessibleName(tr("Scoring"));
    scoring_->setMaxVisibleItems(kScorings.size());
    for (const Scoring& scoring : kScorings) {
        scoring_->addItem(scoringTitle(scoring));
        scoring_->setItemData(scoring_->count() - 1, plainTip(scoringHelp(scoring)), Qt::ToolTipRole);
    }
    connect(scoring_, &QComboBox::activated, this, [this](int index) {
        if (inspector_ == nullptr || !inspector_->hasOwnOptions()) {
            session_.setScoring(kScorings[index]);
            return;
        }
        SearchOptions chosen =
            inspector_->imported() ? options() : inspector_->engine()->settings.optionsFor(kScorings[index]);
        chosen.scoring = kScorings[index];
        chosen.beam = options().beam;
        inspector_->setOptions(chosen);
    });
    for (Label* label : {formula_, legend_})
        label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    const auto add = [this](const char* name, const QString& caption, NumberSlider::Range range,
                            double SearchOptions::*value, bool Terms::*term, const QString& help) {
        auto* slider = new NumberSlider(caption, range);
        slider->setObjectName(name);
        slider->setToolTip(plainTip(help, caption));
        settings_.push_back({slider, value, term});
        connect(slider, &NumberSlider::edited, this,
                [this, value](double number) { edit([=](SearchOptions& options) { options.*value = number; }); });
    };
    add("alpha", tr("α  coverage weight"), {.curve = 1.5}, &SearchOptions::alpha, &Terms::cs,
        tr("How much covering the source counts against the model's probability. At 0 words get dropped; near 1 the "
           "search pads its output to collect attention."));
    add("beta", tr("β  coverage floor"), {}, &SearchOptions::beta, &Terms::cs,
        tr("A word with less coverage is counted as if it had this much, so that a word that needs no translation "
           "cannot ruin a good hypothesis."));

    beam_ = new NumberSlider(tr("Beam size"), {.low = 1, .high = kMaxBeam, .decimals = 0, .step = 1, .curve = 4});
    beam_->setObjectName("beam");
    beam_->setToolTip(plainTip(tr("How many hypotheses are kept at each step. 1 is greedy search. By log P alone, a "
                                  "large beam finds ever shorter translations.")));
    connect(beam_, &NumberSlider::edited, this,
            [this](double beam) { edit([beam](SearchOptions& options) { options.beam = qRound(beam); }); });

    add("ln-weight", tr("w  length weight"), {.high = 5, .step = 0.05, .curve = 1.5}, &SearchOptions::lnWeight,
        &Terms::ln, tr("The exponent of length normalisation. More favours longer output."));
    add("ln-offset", tr("d  length offset"), {.high = 100, .decimals = 1, .step = 1, .curve = 2},
        &SearchOptions::lnOffset, &Terms::ln, tr("Softens length normalisation for short output. 0 is plain length."));
    add("cp-weight", tr("γ  penalty weight"), {.high = 10, .curve = 3}, &SearchOptions::cpWeight, &Terms::cp,
        tr("The weight of the coverage penalty, which counts a word's coverage up to 1 and no further."));
    attention_->setToolTip(plainTip(tr("Choose which of the model's attention heads count as coverage.")));
    connect(attention_, &QPushButton::clicked, this, &SearchPanel::attentionRequested);
}

void SearchPanel::layOutColumn() {
    auto* column = new QVBoxLayout(this);
    auto* moreColumn = new QVBoxLayout(more_);
    for (QBoxLayout* layout : {column, moreColumn})
        layout->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(5);
    formula_->setWordWrap(true);
    legend_->setWordWrap(true);
    for (QWidget* widget : std::initializer_list<QWidget*>{scoring_, formula_, legend_, settings_[0].slider,
                                                           settings_[1].slider, beam_, toggle_, more_, attention_})
        column->addWidget(widget);
    column->addStretch();
    for (const Setting& setting : std::span(settings_).subspan(2))
        moreColumn->addWidget(setting.slider);
}

void SearchPanel::layOutBar() {
    auto* column = new QVBoxLayout(this);
    bar_ = new QHBoxLayout;
    auto* moreRow = new QHBoxLayout(more_);
    formulas_ = new QWidget;
    auto* formulas = new QVBoxLayout(formulas_);
    for (QBoxLayout* layout : std::initializer_list<QBoxLayout*>{column, moreRow, formulas})
        layout->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(4);
    column->addLayout(bar_);
    column->addWidget(more_);
    formulas->setSpacing(0);
    formulas->addWidget(formula_);
    formulas->addWidget(legend_);
    bar_->setSpacing(16);
    moreRow->setSpacing(16);
    bar_->addWidget(scoring_);
    for (int index = 0; index < settings_.size(); ++index) {
        NumberSlider* slider = settings_[index].slider;
        const QString caption = slider->box()->accessibleName();
        slider->makeFlat(index < 2 ? caption.left(1) : caption);
        (index < 2 ? bar_ : moreRow)->addWidget(slider, 10);
    }
    beam_->makeFlat(tr("Beam"));
    bar_->addWidget(beam_, 11);
    bar_->addWidget(formulas_, 12);
    bar_->addWidget(toggle_);
    moreRow->addWidget(attention_, 8);
    toggle_->setText(tr("More"));
    toggle_->setToolTip(tr("Length norm, coverage penalty and the choice of attention"));
    toggle_->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
}

void SearchPanel::addToBar(QWidget* control) {
    bar_->addWidget(control);
}

/// In a narrow bar the formula gets a line of its own.
void SearchPanel::resizeEvent(QResizeEvent* /*event*/) {
    const bool narrow = width() < 84 * font().pixelSize();
    if (bar_ == nullptr || narrow == (bar_->indexOf(formulas_) < 0))
        return;
    auto* formulas = static_cast<QBoxLayout*>(formulas_->layout());
    formulas->setDirection(narrow ? QBoxLayout::LeftToRight : QBoxLayout::TopToBottom);
    formulas->setStretch(0, narrow ? 1 : 0);
    formulas->setStretch(1, narrow ? 2 : 0);
    layout()->removeWidget(formulas_);
    bar_->removeWidget(formulas_);
    if (narrow)
        static_cast<QBoxLayout*>(layout())->insertWidget(1, formulas_);
    else
        bar_->insertWidget(bar_->indexOf(toggle_), formulas_, 12);
    refresh();
}

void SearchPanel::showMore() {
    more_->setVisible(more_->isHidden());
    QTimer::singleShot(20, more_, [this] { scrollIntoView(*more_); }); // once it has been laid out
    toggle_->setIcon(QIcon(more_->isHidden() ? ":/icons/forward.svg" : ":/icons/down.svg"));
}

void SearchPanel::follow(Inspector& inspector) {
    inspector_ = &inspector;
    connect(&inspector, &Inspector::unsettled, this, &SearchPanel::refresh);
}

SearchOptions SearchPanel::options() const {
    return inspector_ != nullptr ? inspector_->options() : session_.options();
}

void SearchPanel::edit(const std::function<void(SearchOptions&)>& change) {
    SearchOptions changed = options();
    change(changed);
    inspector_ != nullptr ? inspector_->setOptions(changed) : session_.setOptions(changed);
}

void SearchPanel::refresh() {
    const SearchOptions options = this->options();
    const std::shared_ptr<const Engine> engine = inspector_ != nullptr ? inspector_->engine() : session_.engine();
    const bool searches = engine && (inspector_ == nullptr || !inspector_->replaying());
    const bool ranks = searches || (inspector_ != nullptr && inspector_->imported());
    scoring_->setEnabled(ranks);
    beam_->setEnabled(searches);
    attention_->setEnabled(searches && engine == session_.engine());
    scoring_->setCurrentIndex(std::ranges::find(kScorings, options.scoring) - kScorings.begin());
    scoring_->setToolTip(plainTip(scoringHelp(options.scoring)));
    formula_->setText(scoreFormula(options));
    const bool weighted = session_.attention().weigh && (inspector_ == nullptr || !inspector_->imported());
    const bool oneLine = bar_ != nullptr && bar_->indexOf(formulas_) >= 0; // the tooltip has the rest
    legend_->setText(formulaLegend(options, weighted)
                         .section('\n', 0, oneLine ? 0 : -1)
                         .replace('\n', bar_ != nullptr ? "    " : "\n"));
    legend_->setToolTip(plainTip(formulaLegend(options, weighted)));
    for (const Setting& setting : settings_) {
        setting.slider->setValue(options.*setting.value);
        setting.slider->setEnabled(ranks && options.scoring.final.*setting.term);
    }
    beam_->setValue(options.beam);
    attention_->setText(!attention_->isEnabled() ? tr("Attention")
                        : session_.attention() == engine->settings.attention
                            ? tr("Attention: calibrated")
                            : tr("Attention: %1").arg(session_.attention().toString()));
}

} // namespace beamscope
