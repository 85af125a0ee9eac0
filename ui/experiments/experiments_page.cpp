#include "ui/experiments/experiments_page.h"

#include "core/evaluation/evaluation.h"
#include "core/evaluation/result_files.h"
#include "core/evaluation/summary_text.h"
#include "core/evaluation/tuning.h"
#include "ui/experiments/experiment_form.h"
#include "ui/experiments/results_view.h"

#include <QFileDialog>
#include <QMessageBox>
#include <QSplitter>

namespace beamscope {
namespace {

Experiment carryOut(const ExperimentRequest& request, const Engine& engine, ExperimentSetup setup,
                    const Progress& progress) {
    requireInputsOutside(setup.folder, {request.source, request.reference});
    setup.corpus = Corpus::read(request.source, request.reference, request.sampling);
    if (request.tuning)
        return tune(engine, setup, {request.scorings, request.beams.front()}, progress);
    EvaluationPlan plan{.baseline = engine.settings.optionsFor(request.baseline)};
    for (const Scoring& scoring : request.scorings)
        plan.add(engine.settings.optionsFor(scoring), request.beams);
    return evaluate(engine, setup, plan, progress);
}

} // namespace

ExperimentsPage::ExperimentsPage(Session& session)
    : Page(session, tr("Experiments")), form_(new ExperimentForm), results_(new ResultsView) {
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(makeSplitter("formAndResults", Qt::Horizontal, {{form_, 2}, {results_, 8}}));

    connect(form_, &ExperimentForm::runRequested, this, &ExperimentsPage::start);
    connect(form_, &ExperimentForm::stopRequested, this, [this] {
        channel_.cancel();
        form_->showNote(tr("Stopped. The next start goes on from here."));
    });
    connect(form_, &ExperimentForm::openRequested, this, [this] {
        const QString folder = QFileDialog::getExistingDirectory(this, tr("Open a folder of results"), resultsRoot());
        if (!folder.isEmpty())
            openFile(folder);
    });
    connect(&channel_, &Channel::busyChanged, form_, &ExperimentForm::setRunning);
    connect(&channel_, &Channel::progressed, form_, &ExperimentForm::showProgress);
    connect(&channel_, &Channel::failed, &session, &Session::showError);
    connect(results_, &ResultsView::sentenceChosen, this, &ExperimentsPage::inspectSentence);
    connect(results_, &ResultsView::adoptRequested, this, &ExperimentsPage::adoptTuning);
    connect(&session, &Session::engineChanged, this, [this] {
        const auto waiting = std::exchange(waiting_, std::nullopt);
        if (waiting && waiting->first == this->session().engine()->name)
            this->session().inspect(waiting->second);
    });
}

void ExperimentsPage::start() {
    try {
        const ExperimentRequest request = form_->request();
        const std::shared_ptr<const Engine> engine = session().engine();
        if (!engine)
            throw Error(tr("No model is open yet."));
        const ExperimentSetup setup{.modelOptions = session().modelOptions(),
                                    .attention = session().attention(),
                                    .folder = defaultResultFolder(request.source, engine->name),
                                    .findings = request.findings};
        channel_.run(
            [request, engine, setup](const Job& job) {
                auto experiment = std::make_shared<const Experiment>(carryOut(request, *engine, setup, job.progress));
                saveExperiment(*experiment, setup.folder);
                return experiment;
            },
            [this, folder = setup.folder](const std::shared_ptr<const Experiment>& experiment) {
                results_->showExperiment(experiment, folder);
                form_->showNote(costText(*experiment));
            });
    } catch (const std::exception& error) {
        session().showError(error.what());
    }
}

bool ExperimentsPage::openFile(const QString& path) {
    const QFileInfo file(path);
    if (!file.isDir() && file.fileName() != "evaluation.json" && file.fileName() != "tuning.json")
        return false;
    if (channel_.busy()) {
        session().showError(tr("An experiment is running. Stop it before you open other results."));
        return true;
    }
    const QString folder = file.isDir() ? file.absoluteFilePath() : file.absolutePath();
    channel_.run([folder](const Job& job) { return loadExperiments(folder, job.progress); },
                 [this, folder, tuningLast = file.fileName() == "tuning.json"](std::vector<Experiment> experiments) {
                     results_->clear();
                     if (!tuningLast)
                         std::ranges::reverse(experiments);
                     for (Experiment& experiment : experiments)
                         results_->showExperiment(std::make_shared<const Experiment>(std::move(experiment)), folder);
                 });
    return true;
}

void ExperimentsPage::inspectSentence(int line) {
    const Experiment& experiment = *results_->experiment();
    const Run& run = experiment.runs[results_->selectedRun()];
    InspectRequest request{.source = experiment.corpus.lines[line].source};
    if (request.source.isEmpty()) {
        session().showError(tr("These translations were scored without their source, so there is nothing to inspect."));
        return;
    }
    if (!run.options) {
        request.translation = run.outputs[line]->text;
        session().inspect(request);
        return;
    }
    request.options = run.options;
    request.attention = experiment.attention;

    const auto& engine = session().engine();
    const ModelOptions& made = experiment.modelOptions;
    if (engine && engine->name == experiment.model && session().modelOptions().precision == made.precision &&
        engine->model->info().to == made.to) {
        session().inspect(request);
        return;
    }
    // Opening a model may download it, so a file of results cannot do that unasked.
    auto* question = new QMessageBox(QMessageBox::Question, tr("Change the model?"), {},
                                     QMessageBox::Open | QMessageBox::Cancel, this);
    question->setTextFormat(Qt::PlainText);
    question->setText(tr("These results come from %1, with another model, language or precision than the present "
                         "one. Open it to inspect this sentence?")
                          .arg(experiment.model));
    question->setAttribute(Qt::WA_DeleteOnClose);
    connect(question, &QMessageBox::finished, this, [this, request, made, name = experiment.model](int answer) {
        if (answer != QMessageBox::Open)
            return;
        waiting_ = {name, request};
        session().openModel(name, made);
    });
    question->open();
}

void ExperimentsPage::adoptTuning() {
    try {
        const Experiment& tuning = *results_->experiment();
        if (!session().engine() || session().engine()->revision != tuning.revision)
            throw Error(tr("These weights were tuned for %1. Open that model first.").arg(tuning.model));
        auto engine = std::make_shared<Engine>(*session().engine());
        engine->settings = withTuned(engine->settings, tuning);
        const QString path = engine->settings.save(engine->model->info());
        session().setEngine(engine, session().modelOptions());
        session().showStatus(tr("Saved in %1. The default scoring is %2.").arg(path, nameOf(engine->settings.scoring)));
    } catch (const std::exception& error) {
        session().showError(error.what());
    }
}

std::vector<Export> ExperimentsPage::exports() {
    return results_->exports();
}

void ExperimentsPage::saveLayout(QSettings& settings) const {
    Page::saveLayout(settings);
    form_->save(settings);
}

void ExperimentsPage::restoreLayout(const QSettings& settings) {
    Page::restoreLayout(settings);
    form_->restore(settings);
}

} // namespace beamscope
