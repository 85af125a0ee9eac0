#include "ui/experiments/experiment_form.h"

#include "core/common/error.h"
#include "core/evaluation/run_spec.h"
#include "core/model/model_settings.h"
#include "ui/common/progress_bar.h"
#include "ui/experiments/run_wording.h"
#include "ui/inspect/wording.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QProgressBar>
#include <QPushButton>
#include <QScrollArea>
#include <QSettings>
#include <QSpinBox>
#include <QTabBar>
#include <QToolButton>

namespace beamscope {
namespace {

QSpinBox* countBox(const QString& name, int low, int high, int value) {
    auto* box = new QSpinBox;
    box->setObjectName(name);
    box->setRange(low, high);
    box->setValue(value);
    return box;
}

} // namespace

ExperimentForm::ExperimentForm()
    : Card({}), mode_(new QTabBar), rows_(new QFormLayout), every_(countBox("every", 1, 1'000'000, 1)),
      limit_(countBox("limit", 0, 1'000'000, 0)), beams_(new QLineEdit("4, 10, 30")),
      tuningBeam_(countBox("tuningBeam", 1, kMaxBeam, 10)), baseline_(new QComboBox),
      findings_(new QCheckBox(tr("Count omissions (slower)"))), run_(primaryButton({})),
      open_(new QPushButton(tr("Open results…"))), bar_(new QProgressBar) {
    setAccessibleName(tr("Experiment"));
    mode_->setObjectName("mode");
    mode_->addTab(tr("Evaluate"));
    mode_->addTab(tr("Tune"));
    mode_->setTabToolTip(0, tr("Compare scorings and beam sizes on a test set."));
    mode_->setTabToolTip(1, tr("Find each scoring's best weights on a development set."));
    body()->addWidget(mode_);

    column_->setContentsMargins(0, 4, 0, 0);
    source_ = addFileField("source", tr("Source sentences, one to a line"));
    reference_ = addFileField("reference", tr("Their reference translations"));
    addScorings();
    limit_->setSpecialValueText(tr("all"));
    every_->setToolTip(
        tr("Neighbouring sentences are alike, so every 10th line is a fairer sample than the first 10%."));
    beams_->setObjectName("beams");
    for (const Scoring& scoring : kScorings)
        baseline_->addItem(scoringLabel(scoring));
    rows_->addRow(tr("Beam sizes"), beams_);
    rows_->addRow(tr("Beam size"), tuningBeam_);
    rows_->addRow(tr("Compare with"), baseline_);
    rows_->addRow(tr("Every Nth line"), every_);
    rows_->addRow(tr("Lines at most"), limit_);
    column_->addSpacing(6);
    column_->addLayout(rows_);
    findings_->setToolTip(plainTip(tr("Review every translation. Point at a result to see its count.")));
    column_->addWidget(findings_);
    column_->addStretch();
    auto* scroll = new QScrollArea;
    scroll->setWidget(fields_);
    scroll->setWidgetResizable(true);
    scroll->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    scroll->setMinimumWidth(fields_->minimumSizeHint().width() + 12);
    body()->addWidget(scroll, 1);

    note_->setWordWrap(true);
    run_->setObjectName("run");
    auto* buttons = new QHBoxLayout;
    buttons->addWidget(run_, 1);
    buttons->addWidget(open_, 1);
    body()->addWidget(note_);
    body()->addWidget(bar_);
    body()->addLayout(buttons);

    connect(mode_, &QTabBar::currentChanged, this, &ExperimentForm::showMode);
    connect(run_, &QPushButton::clicked, this, [this] { emit running_ ? stopRequested() : runRequested(); });
    connect(open_, &QPushButton::clicked, this, &ExperimentForm::openRequested);
    setRunning(false);
}

QLineEdit* ExperimentForm::addFileField(const QString& name, const QString& caption) {
    auto* path = new QLineEdit;
    path->setObjectName(name);
    path->setAccessibleName(caption);
    path->setPlaceholderText(tr("A text file"));
    connect(path, &QLineEdit::textChanged, path, [path](const QString& text) { path->setToolTip(plainTip(text)); });
    auto* browse = new QToolButton;
    browse->setText("…");
    browse->setAccessibleName(tr("Choose a file: %1").arg(caption));
    connect(browse, &QToolButton::clicked, this, [this, path, caption] {
        const QString near = path->text().isEmpty() ? source_->text() : path->text();
        if (const QString chosen = QFileDialog::getOpenFileName(this, caption, near); !chosen.isEmpty())
            path->setText(chosen);
    });
    auto* row = new QHBoxLayout;
    row->addWidget(path);
    row->addWidget(browse);
    column_->addWidget(new Label(caption, Label::Caption));
    column_->addLayout(row);
    return path;
}

void ExperimentForm::addScorings() {
    auto* list = new QVBoxLayout;
    list->setSpacing(3);
    for (const Scoring& scoring : kScorings) {
        auto* box = new QCheckBox(scoringTitle(scoring));
        box->setObjectName(nameOf(scoring));
        box->setToolTip(plainTip(scoringHelp(scoring)));
        box->setChecked(QStringList{"base", "ln", "cs", "ln+cs"}.contains(box->objectName()));
        list->addWidget(box);
        scorings_.push_back(box);
    }
    column_->addSpacing(6);
    column_->addWidget(new Label(tr("Scorings"), Label::Caption));
    column_->addLayout(list);
}

ExperimentRequest ExperimentForm::request() const {
    ExperimentRequest request{.tuning = mode_->currentIndex() == 1,
                              .source = source_->text(),
                              .reference = reference_->text(),
                              .sampling = {every_->value(), limit_->value()},
                              .baseline = kScorings[baseline_->currentIndex()]};
    for (const QString& path : {request.source, request.reference})
        if (path.isEmpty() || path == "-")
            throw UsageError(tr("Choose a file of source sentences and a file of their reference translations."));
    for (std::size_t i = 0; i < kScorings.size(); ++i)
        if (scorings_[i]->isChecked())
            request.scorings.push_back(kScorings[i]);
    if (request.scorings.empty())
        throw UsageError(tr("Tick at least one scoring."));
    request.beams = request.tuning ? std::vector{tuningBeam_->value()} : parseBeams(beams_->text());
    request.findings = !request.tuning && findings_->isChecked();
    return request;
}

void ExperimentForm::setRunning(bool running) {
    running_ = running;
    for (QWidget* widget : std::initializer_list<QWidget*>{mode_, fields_, open_})
        widget->setEnabled(!running);
    bar_->setRange(0, 0);
    bar_->setVisible(running);
    note_->clear();
    showMode();
}

void ExperimentForm::showMode() {
    const bool tuning = mode_->currentIndex() == 1;
    rows_->setRowVisible(beams_, !tuning);
    rows_->setRowVisible(baseline_, !tuning);
    rows_->setRowVisible(tuningBeam_, tuning);
    findings_->setVisible(!tuning);
    run_->setText(running_ ? tr("Stop") : mode_->tabText(mode_->currentIndex()));
}

void ExperimentForm::showProgress(const QString& what, qint64 done, qint64 total) {
    note_->setText(what);
    setProgress(*bar_, done, total);
}

void ExperimentForm::save(QSettings& settings) const {
    for (const QLineEdit* field : {source_, reference_, beams_})
        settings.setValue(field->objectName(), field->text());
    for (const QSpinBox* box : {every_, limit_, tuningBeam_})
        settings.setValue(box->objectName(), box->value());
    for (const QCheckBox* box : scorings_)
        settings.setValue(box->objectName(), box->isChecked());
}

void ExperimentForm::restore(const QSettings& settings) {
    for (QLineEdit* field : {source_, reference_, beams_})
        field->setText(settings.value(field->objectName(), field->text()).toString());
    for (QSpinBox* box : {every_, limit_, tuningBeam_})
        box->setValue(settings.value(box->objectName(), box->value()).toInt());
    for (QCheckBox* box : scorings_)
        box->setChecked(settings.value(box->objectName(), box->isChecked()).toBool());
}

} // namespace beamscope
