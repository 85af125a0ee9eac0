#include "ui/inspect/import_bar.h"

#include "core/storage/n_best_file.h"
#include "core/translation/reader_alignment.h"
#include "core/translation/second_reader.h"
#include "ui/common/progress_bar.h"

#include <QFileDialog>
#include <QHBoxLayout>
#include <QPushButton>
#include <QSpinBox>

namespace beamscope {

ImportBar::ImportBar(Inspector& inspector)
    : inspector_(inspector), channel_(inspector.session().worker()), download_(inspector.session().downloader()),
      sentence_(new QSpinBox), fetch_(new QPushButton) {
    setObjectName("banner");
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    note_->setObjectName("importNote");
    note_->setWordWrap(true);
    sentence_->setObjectName("importedSentence");
    sentence_->setAccessibleName(tr("Sentence of the file"));
    sentence_->setToolTip(tr("Type a number, or press Up and Down."));
    sentence_->setPrefix(tr("Sentence "));
    sentence_->setKeyboardTracking(false);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(12, 3, 6, 3);
    row->addWidget(note_, 1);
    row->addWidget(fetch_);
    row->addWidget(sentence_);
    connect(fetch_, &QPushButton::clicked, this, [this] {
        download_.run([](const Job& job) { openReader({}, job.progress); },
                      [this] {
                          if (const std::shared_ptr<const NBest> list = inspector_.imported())
                              present([list] { return *list; }, list == shown_);
                      });
    });
    connect(&download_, &Channel::busyChanged, fetch_, &QWidget::setDisabled);
    connect(&download_, &Channel::progressed, &inspector.session(),
            [&inspector](const QString& what, qint64 done, qint64 total) {
                inspector.session().showStatus(progressText(what, done, total));
            });
    connect(&download_, &Channel::failed, &inspector.session(), &Session::showError);
    connect(sentence_, &QSpinBox::valueChanged, this, [this](int number) { load(number - 1); });
    connect(&channel_, &Channel::failed, &inspector.session(), &Session::showError);
    connect(&inspector, &Inspector::benchChanged, this, &ImportBar::refresh);
    hide();
}

void ImportBar::chooseFile() {
    const QString path =
        QFileDialog::getOpenFileName(this, tr("Import an n-best list of Moses, Marian or fairseq, or JSON"));
    if (!path.isEmpty() && !open(path))
        open(path, {}); // which says what is wrong with it
}

bool ImportBar::open(const QString& path) {
    const std::optional<NBestFormat> format = NBestFile::formatOf(path);
    if (format == NBestFormat::Moses) {
        const QString source = QFileDialog::getOpenFileName(
            this, tr("Which file was translated? The list does not hold its source"), QFileInfo(path).path());
        if (!source.isEmpty())
            open(path, source);
    } else if (format) {
        open(path, {});
    }
    return format.has_value();
}

void ImportBar::open(const QString& path, const QString& sourcePath) {
    channel_.run([path, sourcePath](const Job&) { return std::make_shared<const NBestFile>(path, sourcePath); },
                 [this](std::shared_ptr<const NBestFile> file) {
                     file_ = std::move(file);
                     const QSignalBlocker quiet(sentence_);
                     sentence_->setRange(1, file_->count());
                     sentence_->setSuffix(tr(" of %1").arg(file_->count()));
                     sentence_->setValue(1);
                     load(0);
                 });
}

void ImportBar::load(int sentence) {
    present([file = file_, sentence] { return file->sentence(sentence); }, true);
}

void ImportBar::present(std::function<NBest()> read, bool fromFile) {
    channel_.run(
        [read = std::move(read), options = inspector_.imported() ? inspector_.options() : rerankingOptions(),
         reader = inspector_.reader()](const Job& job) {
            NBest list = read();
            if (!list.aligned() && reader->get(job.progress) != nullptr)
                list = alignedByReader(std::move(list), *reader->get(job.progress), job.progress);
            return std::make_shared<const Inspection>(rerank(std::make_shared<const NBest>(std::move(list)), options));
        },
        [this, fromFile](std::shared_ptr<const Inspection> list) {
            shown_ = fromFile ? list->imported : nullptr;
            emit loaded(std::move(list));
        });
}

void ImportBar::refresh() {
    const std::shared_ptr<const NBest>& list = inspector_.imported();
    setVisible(list != nullptr);
    if (!list)
        return;
    sentence_->setVisible(list == shown_ && file_->count() > 1);
    fetch_->setVisible(!list->aligned());
    if (!list->aligned())
        fetch_->setText(readerIsDownloaded() ? tr("Align with the second reader")
                                             : tr("Download the second reader to align it"));
    QString note =
        tr("%1 hypotheses from %2. The settings rerank them and do not search: what was pruned there cannot win here.")
            .arg(QString::number(list->items.size()), list->system.isEmpty() ? tr("a file") : list->system.left(60));
    if (list->alignedByReader)
        note += tr(" The second reader's word links stand in for attention.");
    else if (!list->aligned())
        note += tr(" The list has no attention, so there is no coverage.");
    note_->setText(note);
}

} // namespace beamscope
