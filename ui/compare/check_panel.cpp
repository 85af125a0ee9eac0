#include "ui/compare/check_panel.h"

#include "core/analysis/file_check.h"
#include "core/translation/second_reader.h"
#include "core/wording/file_check.h"
#include "core/wording/findings.h"
#include "ui/common/progress_bar.h"
#include "ui/common/text.h"
#include "ui/compare/check_form.h"
#include "ui/compare/finding_strip.h"
#include "ui/compare/risk_view.h"

#include <QComboBox>
#include <QDropEvent>
#include <QHeaderView>
#include <QMimeData>
#include <QProgressBar>
#include <QPushButton>
#include <QShortcut>
#include <QTableWidget>

namespace beamscope {

CheckPanel::CheckPanel(Session& session)
    : session_(session), form_(new CheckForm), tallies_(new QTableWidget), talliesCard_(new Card({}, tallies_)),
      kind_(new QComboBox), confidence_(new QComboBox), inspect_(new QPushButton(tr("Open in &Inspect"))),
      progress_(new QProgressBar), view_(new RiskView(table_)), strip_(new FindingStrip(table_)) {
    setAcceptDrops(true);
    tallies_->setObjectName("tallies");
    tallies_->setAccessibleName(tr("Findings of each system"));
    tallies_->setEditTriggers(QAbstractItemView::NoEditTriggers);
    tallies_->setSelectionMode(QAbstractItemView::NoSelection);
    tallies_->setTabKeyNavigation(false);
    tallies_->setShowGrid(false);
    tallies_->verticalHeader()->hide();
    tallies_->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 6);
    tallies_->horizontalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
    tallies_->setSizeAdjustPolicy(QAbstractScrollArea::AdjustToContents);
    auto* details = new Card({}, scrolling(strip_));
    details->setFixedHeight(5 * fontMetrics().height());

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(kCardGap);
    column->addWidget(form_);
    column->addWidget(talliesCard_);
    column->addWidget(makeLinesCard(), 1);
    column->addWidget(details);
    addMarkKeys();

    connect(form_, &CheckForm::submitted, this, &CheckPanel::start);
    connect(view_, &RiskView::activated, this, &CheckPanel::inspect);
    const auto showLine = [this] {
        strip_->showRow(view_->currentIndex().row());
        showState();
    };
    connect(view_->selectionModel(), &QItemSelectionModel::currentRowChanged, this, showLine);
    connect(&table_, &RiskTable::modelReset, this, showLine);
    connect(strip_, &FindingStrip::failed, &session, &Session::showError);
    for (Channel* channel : {&download_, &channel_}) {
        connect(form_, &CheckForm::stopRequested, channel, &Channel::cancel);
        connect(channel, &Channel::busyChanged, this, &CheckPanel::showState);
        connect(channel, &Channel::failed, &session, &Session::showError);
        connect(channel, &Channel::progressed, this, [this](const QString& /*what*/, qint64 done, qint64 total) {
            setProgress(*progress_, done, total);
            showTallies();
        });
    }
    connect(&channel_, &Channel::busyChanged, this, &CheckPanel::showTallies);
    connect(&session, &Session::engineChanged, this, &CheckPanel::showState);
    showLine();
    showTallies();
}

Card* CheckPanel::makeLinesCard() {
    kind_->setObjectName("kindFilter");
    kind_->setAccessibleName(tr("Kind of finding"));
    kind_->addItem(tr("All kinds"));
    for (int kind = 0; kind < kFindingKinds; ++kind)
        if (const auto named = static_cast<FindingKind>(kind); named != FindingKind::Cut && named != FindingKind::Term)
            kind_->addItem(titleOf(named), kind);
    confidence_->setObjectName("confidenceFilter");
    confidence_->setAccessibleName(tr("Least confidence"));
    confidence_->addItem(tr("Any confidence"), 0.0);
    for (const int percent : {50, 70, 90})
        confidence_->addItem(tr("At least %1% sure").arg(percent), percent / 100.0);
    for (const QComboBox* box : {kind_, confidence_})
        connect(box, &QComboBox::currentIndexChanged, this, &CheckPanel::applyFilter);
    progress_->setFixedWidth(140);
    inspect_->setObjectName("inspectRow");
    connect(inspect_, &QPushButton::clicked, this, [this] { inspect(view_->currentIndex()); });

    auto* card = new Card(tr("Lines"), view_);
    summary_ = card->caption();
    summary_->setObjectName("checkSummary");
    for (QWidget* widget : std::initializer_list<QWidget*>{progress_, kind_, confidence_, inspect_})
        card->header()->addWidget(widget);
    return card;
}

void CheckPanel::addMarkKeys() {
    for (const FindingMarks::Mark mark : {FindingMarks::Mark::Right, FindingMarks::Mark::Wrong}) {
        auto* key = new QShortcut(mark == FindingMarks::Mark::Right ? Qt::Key_R : Qt::Key_W, view_);
        key->setContext(Qt::WidgetShortcut);
        connect(key, &QShortcut::activated, this, [this, mark] {
            const QModelIndex next = view_->currentIndex().siblingAtRow(view_->currentIndex().row() + 1);
            if (!strip_->markNext(mark) && next.isValid())
                view_->setCurrentIndex(next);
        });
    }
}

void CheckPanel::takeFile(const QString& path) {
    form_->takeFile(path);
}

void CheckPanel::dragEnterEvent(QDragEnterEvent* event) {
    if (event->mimeData()->urls().value(0).isLocalFile())
        event->acceptProposedAction();
}

void CheckPanel::dropEvent(QDropEvent* event) {
    QStringList paths;
    for (const QUrl& url : event->mimeData()->urls())
        paths << url.toLocalFile();
    if (paths.size() > CheckForm::kMostSystems + 1)
        session_.showError(tr("At most %1 translations can be compared at once.").arg(CheckForm::kMostSystems));
    else if (paths.size() == 1)
        form_->takeFile(paths.front());
    else
        form_->takeFiles(paths);
}

void CheckPanel::start() {
    channel_.cancel();
    if (!session_.modelOptions().reader || readerIsDownloaded())
        return check();
    form_->setNote(tr("Downloading the second reader (476 MB, Apache-2.0). This happens once."), false);
    download_.run(
        [](const Job& job) {
            try {
                fetchReader(job.progress);
                return QString();
            } catch (const Error& error) { // the other checks still run
                return QString(error.what());
            }
        },
        [this](const QString& problem) {
            if (form_->complete()) // a field may have been emptied meanwhile
                check(problem);
            else
                form_->setNote({}, false);
        });
}

void CheckPanel::check(const QString& readerProblem) {
    total_ = 0;
    checked_ = {};
    form_->setNote({}, false);
    try {
        table_.start(systemNames(form_->targets()));
    } catch (const Error& error) {
        session_.showError(error.what());
    }
    ModelOptions options = session_.modelOptions();
    options.reader = options.reader && readerProblem.isEmpty();
    channel_.run(
        [this, options, readerProblem, engine = session_.engine(), attention = session_.attention(),
         source = form_->source(), targets = form_->targets(), languages = form_->languages()](const Job& job) {
            const auto files = ParallelFiles::read(source, targets);
            Judges judges = Judges::gather(files.languages(languages), engine, options, job.progress);
            judges.readerProblem += readerProblem;
            // The teaching model knows too few words to add anything to the reader, and a slow one takes seconds a
            // line.
            if (judges.reader && engine && (engine->name == kTeachingModel || engine->model->info().slow))
                judges.engine = nullptr;
            job.post([this, judges, total = files.source.size()] {
                total_ = total;
                languages_ = judges.languages;
                const QString limits = limitsOf(judges);
                form_->setNote(describeJudges(judges) + ". " + limits, !limits.isEmpty());
                showState();
            });
            Checker checker = judges.checker();
            checker.attention = attention;
            const auto deliver = [&](int index, const std::vector<Review>& reviews) {
                job.post([this, line = CheckedLine::of(index + 1, reviews), checked = reviews.front().checked] {
                    checked_ = checked;
                    table_.add(line);
                    showState();
                });
            };
            checkFiles(checker, files, deliver, job.progress);
        },
        [this] { showState(); });
}

void CheckPanel::applyFilter() {
    FindingFilter filter{.leastConfidence = confidence_->currentData().toDouble()};
    if (kind_->currentData().isValid())
        filter.kinds.add(static_cast<FindingKind>(kind_->currentData().toInt()));
    table_.setFilter(filter);
    showTallies();
}

void CheckPanel::showState() {
    const bool busy = download_.busy() || channel_.busy();
    form_->setBusy(busy);
    progress_->setVisible(busy);

    const std::shared_ptr<const Engine>& engine = session_.engine();
    const bool searchable = engine && translates(*engine, languages_);
    inspect_->setEnabled(searchable && view_->currentIndex().isValid());
    inspect_->setToolTip(
        plainTip(searchable ? tr("Shows the search of %1, and why it did not choose this translation (Enter). "
                                 "That is not the search of the system that wrote it.")
                                  .arg(engine->name)
                            : tr("Inspect needs a model for these languages.")));

    const QString lines = tr("%1 of %2 lines checked").arg(table_.checkedLines()).arg(total_);
    summary_->setToolTip(checked_.empty() ? QString() : tr("Checked: %1.").arg(listOf(checked_)));
    if (total_ == 0)
        summary_->setText(tr("Choose or drop a source file and its translation by any system."));
    else if (table_.systems().size() > 1)
        summary_->setText(lines);
    else
        summary_->setText(tr("%1, %2 with findings").arg(lines).arg(table_.tallies().front().flagged));
}

void CheckPanel::showTallies() {
    talliesCard_->setVisible(table_.systems().size() > 1);
    // A row for each system here: there is more room across than down.
    const std::vector<QStringList> columns = tallyTable(table_.systems(), table_.tallies());
    tallies_->setRowCount(static_cast<int>(table_.systems().size()));
    tallies_->setColumnCount(static_cast<int>(columns.size()));
    for (int column = 0; column < columns.size(); ++column) {
        tallies_->setHorizontalHeaderItem(column,
                                          new QTableWidgetItem(column == 0 ? tr("System") : columns[column].front()));
        for (int row = 0; row < tallies_->rowCount(); ++row) {
            auto* cell = new QTableWidgetItem(columns[column][row + 1]);
            cell->setTextAlignment(Qt::AlignVCenter | (column == 0 ? Qt::AlignLeft : Qt::AlignHCenter));
            tallies_->setItem(row, column, cell);
        }
    }
}

void CheckPanel::inspect(const QModelIndex& index) {
    if (!inspect_->isEnabled())
        return;
    const CheckedLine& line = table_.at(index.row());
    const int system = RiskTable::systemAt(index.column());
    session_.inspect(
        {.source = line.source, .translation = line.targets[system].text, .system = table_.systems()[system]});
}

std::vector<Export> CheckPanel::exports() {
    if (table_.rowCount() == 0)
        return {};
    return {{tr("Lines by risk"), {"csv"}, [this](const QString&) { return table_.linesCsv(); }},
            {tr("Findings with your marks"), {"csv"}, [this](const QString&) { return table_.findingsCsv(); }},
            widgetExport(tr("Lines in view"), view_)};
}

} // namespace beamscope
