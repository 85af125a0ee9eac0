#include "ui/compare/check_panel.h"

#include "core/analysis/file_check.h"
#include "ui/common/card.h"
#include "ui/compare/risk_view.h"

#include <QDropEvent>
#include <QFileDialog>
#include <QLineEdit>
#include <QMimeData>
#include <QProgressBar>
#include <QPushButton>

namespace beamscope {

CheckPanel::CheckPanel(Session& session)
    : session_(session), start_(primaryButton({})), inspect_(new QPushButton(tr("Open in &Inspect"))),
      progress_(new QProgressBar), view_(new RiskView(table_)) {
    setAcceptDrops(true);
    auto* files = new Card({});
    auto* row = new QHBoxLayout;
    files->body()->addLayout(row);
    source_ = addFileField(row, tr("&Source"), "sourceFile");
    target_ = addFileField(row, tr("&Translation"), "targetFile");
    start_->setObjectName("check");
    start_->setMinimumWidth(90);
    row->addWidget(start_);

    auto* list = new Card(tr("Lines"), view_);
    summary_ = list->caption();
    progress_->setFixedWidth(160);
    inspect_->setObjectName("inspectRow");
    inspect_->setToolTip(tr("Shows the model's own search, and why it did not choose this translation (Enter)."));
    list->header()->addWidget(progress_);
    list->header()->addWidget(inspect_);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(kCardGap);
    column->addWidget(files);
    column->addWidget(list, 1);

    connect(start_, &QPushButton::clicked, this, [this] { channel_.busy() ? channel_.cancel() : startIfReady(); });
    connect(inspect_, &QPushButton::clicked, this, [this] { inspectRow(view_->currentIndex().row()); });
    connect(view_, &RiskView::activated, this, [this](const QModelIndex& index) { inspectRow(index.row()); });
    connect(view_->selectionModel(), &QItemSelectionModel::currentChanged, this, &CheckPanel::showState);
    connect(&channel_, &Channel::busyChanged, this, &CheckPanel::showState);
    connect(&channel_, &Channel::failed, &session, &Session::showError);
    connect(&session, &Session::engineChanged, this, [this] {
        if (waitingForModel_)
            startIfReady();
    });
    showState();
}

QLineEdit* CheckPanel::addFileField(QLayout* row, const QString& caption, const QString& name) {
    auto* field = new QLineEdit;
    field->setObjectName(name);
    field->setPlaceholderText(tr("A text file, one segment a line"));
    field->setAcceptDrops(false);
    auto* label = new Label(caption, Label::Caption);
    label->setBuddy(field);
    auto* choose = new QPushButton(tr("Choose…"));
    for (QWidget* widget : std::initializer_list<QWidget*>{label, field, choose})
        row->addWidget(widget);
    row->addItem(new QSpacerItem(12, 0, QSizePolicy::Fixed));
    connect(field, &QLineEdit::textChanged, this, &CheckPanel::showState);
    connect(field, &QLineEdit::returnPressed, this, &CheckPanel::startIfReady);
    connect(choose, &QPushButton::clicked, this, [this, field, title = QString(caption).remove('&')] {
        const QString path = QFileDialog::getOpenFileName(this, title, QFileInfo(source_->text()).path());
        if (path.isEmpty())
            return;
        field->setText(path);
        if (field == target_)
            startIfReady();
    });
    return field;
}

void CheckPanel::takeFile(const QString& path) {
    if (!source_->text().isEmpty() && !target_->text().isEmpty()) {
        source_->clear();
        target_->clear();
    }
    (source_->text().isEmpty() ? source_ : target_)->setText(path);
    startIfReady();
}

void CheckPanel::dragEnterEvent(QDragEnterEvent* event) {
    if (event->mimeData()->urls().value(0).isLocalFile())
        event->acceptProposedAction();
}

void CheckPanel::dropEvent(QDropEvent* event) {
    for (const QUrl& url : event->mimeData()->urls().mid(0, 2))
        takeFile(url.toLocalFile());
}

void CheckPanel::startIfReady() {
    if (source_->text().isEmpty() || target_->text().isEmpty())
        return;
    waitingForModel_ = !session_.engine();
    if (waitingForModel_)
        return showState();
    table_.clear();
    total_ = 0;
    checkedBy_ = describeEngine(*session_.engine());
    // Full paths, since the name "-" would wait on standard input.
    channel_.run(
        [this, engine = session_.engine(), attention = session_.attention(),
         source = QFileInfo(source_->text()).absoluteFilePath(),
         target = QFileInfo(target_->text()).absoluteFilePath()](const Job& job) {
            const auto files = ParallelFiles::read(source, {target});
            job.post([this, total = files.source.size()] {
                total_ = total;
                showState();
            });
            const auto deliver = [&](int index, const std::vector<Review>& reviews) {
                const Review& review = reviews.front();
                job.post([this, line = CheckedLine{static_cast<int>(index) + 1, review.risk(), review.source,
                                                   review.target, review.findings}] {
                    table_.add(line);
                    showState();
                });
            };
            const ModelInfo& info = engine->model->info();
            checkFiles({engine->model.get(), nullptr, {info.from, info.to}, attention}, files, deliver, job.progress);
        },
        [this] { showState(); });
}

void CheckPanel::showState() {
    const bool busy = channel_.busy();
    start_->setText(busy ? tr("Sto&p") : tr("&Check"));
    start_->setEnabled(busy || !(source_->text().isEmpty() || target_->text().isEmpty()));
    inspect_->setEnabled(view_->currentIndex().isValid());
    progress_->setVisible(busy);
    progress_->setRange(0, total_);
    progress_->setValue(table_.rowCount());
    if (waitingForModel_)
        summary_->setText(tr("Waiting for a model"));
    else if (total_ == 0)
        summary_->setText(
            tr("Choose or drop a source file and its translation by any system. The riskiest lines come first."));
    else
        summary_->setText(tr("%1 of %2 lines checked, %3 with findings  ·  %4")
                              .arg(table_.rowCount())
                              .arg(total_)
                              .arg(table_.flagged())
                              .arg(checkedBy_));
}

void CheckPanel::inspectRow(int row) {
    session_.inspect({.source = table_.at(row).source, .translation = table_.at(row).target});
}

std::vector<Export> CheckPanel::exports() {
    if (table_.rowCount() == 0)
        return {};
    return {{tr("Lines by risk"), {"csv"}, [this](const QString&) { return table_.csv(); }},
            widgetExport(tr("Lines in view"), view_)};
}

} // namespace beamscope
