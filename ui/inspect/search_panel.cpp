#include "ui/inspect/search_panel.h"

#include "ui/common/number_slider.h"
#include "ui/common/text.h"
#include "ui/inspect/wording.h"

#include <QComboBox>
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

SearchPanel::SearchPanel(Session& session, QWidget* parent)
    : QWidget(parent), session_(session), scoring_(new QComboBox), formula_(new Label),
      legend_(new Label({}, Label::Muted)), attention_(disclosureButton({}, "attention")) {
    scoring_->setObjectName("scoring");
    scoring_->setAccessibleName(tr("Scoring"));
    scoring_->setMaxVisibleItems(kScorings.size());
    for (const Scoring& scoring : kScorings) {
        scoring_->addItem(scoringTitle(scoring));
        scoring_->setItemData(scoring_->count() - 1, plainTip(scoringHelp(scoring)), Qt::ToolTipRole);
    }
    connect(scoring_, &QComboBox::activated, this, [this](int index) { session_.setScoring(kScorings[index]); });

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(5);
    column->addWidget(scoring_);
    for (Label* label : {formula_, legend_}) {
        label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        label->setWordWrap(true);
        column->addWidget(label);
    }
    const auto add = [this](QBoxLayout* into, const char* name, const QString& caption, NumberSlider::Range range,
                            double SearchOptions::*value, bool Terms::*term, const QString& help) {
        auto* slider = new NumberSlider(caption, range);
        slider->setObjectName(name);
        slider->setToolTip(plainTip(help));
        into->addWidget(slider);
        settings_.push_back({slider, value, term});
        connect(slider, &NumberSlider::edited, this, [this, value](double number) {
            SearchOptions options = session_.options();
            options.*value = number;
            session_.setOptions(options);
        });
    };
    add(column, "alpha", tr("α  coverage weight"), {.curve = 1.5}, &SearchOptions::alpha, &Terms::cs,
        tr("How much covering the source counts against the model's probability. At 0 words get dropped; near 1 the "
           "search pads its output to collect attention."));
    add(column, "beta", tr("β  coverage floor"), {}, &SearchOptions::beta, &Terms::cs,
        tr("A word with less coverage is counted as if it had this much, so that a word that needs no translation "
           "cannot ruin a good hypothesis."));

    beam_ = new NumberSlider(tr("Beam size"), {.low = 1, .high = kMaxBeam, .decimals = 0, .step = 1, .curve = 4});
    beam_->setObjectName("beam");
    beam_->setToolTip(plainTip(tr("How many hypotheses are kept at each step. 1 is greedy search. By log P alone, a "
                                  "large beam finds ever shorter translations.")));
    column->addWidget(beam_);
    connect(beam_, &NumberSlider::edited, this, [this](double beam) {
        SearchOptions options = session_.options();
        options.beam = qRound(beam);
        session_.setOptions(options);
    });

    QPushButton* toggle = disclosureButton(tr("Length norm and penalty"), "more");
    auto* more = new QWidget;
    auto* moreColumn = new QVBoxLayout(more);
    moreColumn->setContentsMargins(0, 0, 0, 0);
    add(moreColumn, "ln-weight", tr("w  length weight"), {.high = 5, .step = 0.05, .curve = 1.5},
        &SearchOptions::lnWeight, &Terms::ln, tr("The exponent of length normalisation. More favours longer output."));
    add(moreColumn, "ln-offset", tr("d  length offset"), {.high = 100, .decimals = 1, .step = 1, .curve = 2},
        &SearchOptions::lnOffset, &Terms::ln, tr("Softens length normalisation for short output. 0 is plain length."));
    add(moreColumn, "cp-weight", tr("γ  penalty weight"), {.high = 10, .curve = 3}, &SearchOptions::cpWeight,
        &Terms::cp, tr("The weight of the coverage penalty, which counts a word's coverage up to 1 and no further."));
    more->hide();
    connect(toggle, &QPushButton::clicked, more, [toggle, more] {
        more->setVisible(more->isHidden());
        QTimer::singleShot(20, more, [more] { scrollIntoView(*more); }); // once it has been laid out
        toggle->setIcon(QIcon(more->isHidden() ? ":/icons/forward.svg" : ":/icons/down.svg"));
    });
    column->addWidget(toggle);
    column->addWidget(more);
    attention_->setToolTip(plainTip(tr("Choose which of the model's attention heads count as coverage.")));
    connect(attention_, &QPushButton::clicked, this, &SearchPanel::attentionRequested);
    column->addWidget(attention_);
    column->addStretch();

    connect(&session, &Session::changed, this, &SearchPanel::refresh);
    refresh();
}

void SearchPanel::showStored(const std::optional<SearchOptions>& options) {
    stored_ = options;
    refresh();
}

void SearchPanel::refresh() {
    const SearchOptions& options = stored_ ? *stored_ : session_.options();
    setEnabled(!stored_ && session_.engine());
    scoring_->setCurrentIndex(std::ranges::find(kScorings, options.scoring) - kScorings.begin());
    scoring_->setToolTip(plainTip(scoringHelp(options.scoring)));
    formula_->setText(scoreFormula(options));
    legend_->setText(formulaLegend(options));
    for (const Setting& setting : settings_) {
        setting.slider->setValue(options.*setting.value);
        setting.slider->setEnabled(options.scoring.final.*setting.term);
    }
    beam_->setValue(options.beam);
    const auto& engine = session_.engine();
    attention_->setText(stored_ || !engine ? tr("Attention")
                        : session_.attention() == engine->settings.attention
                            ? tr("Attention: calibrated")
                            : tr("Attention: %1").arg(session_.attention().toString()));
}

} // namespace beamscope
