#include "ui/models/models_dialog.h"

#include "core/storage/mozilla.h"
#include "core/storage/routes.h"
#include "ui/common/banner.h"
#include "ui/common/card.h"
#include "ui/common/progress_bar.h"
#include "ui/models/language_bar.h"

#include <QComboBox>
#include <QFileDialog>
#include <QHeaderView>
#include <QLineEdit>
#include <QMessageBox>
#include <QProgressBar>
#include <QPushButton>
#include <QTreeView>

namespace beamscope {
namespace {

QPushButton* dialogButton(const QString& text, const QString& name) {
    auto* button = new QPushButton(text);
    button->setObjectName(name);
    button->setAutoDefault(false);
    return button;
}

} // namespace

ModelsDialog::ModelsDialog(Session& session, const QString& from, const QString& to, QWidget* parent)
    : QDialog(parent), session_(session), banner_(new Banner), note_(new Label({}, Label::Muted)) {
    setWindowTitle(tr("Models"));
    setAttribute(Qt::WA_DeleteOnClose);
    resize(900, 600);
    note_->setWordWrap(true);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(14, 14, 14, 14);
    column->setSpacing(10);
    column->addWidget(banner_);
    column->addLayout(makeFilters());
    column->addWidget(makeList(), 1);
    column->addLayout(makeAddRow());
    column->addLayout(makeButtons());
    list_->setFocus();
    for (const auto& [box, language] : {std::pair(from_, from), std::pair(to_, to)})
        addLanguages(*box, {language});

    for (const Channel* channel : {&listing_, &changing_, &mozilla_})
        connect(channel, &Channel::failed, banner_, &Banner::showError);
    connect(&mozilla_, &Channel::failed, this, &ModelsDialog::showState);
    connect(&session, &Session::openingChanged, this, &ModelsDialog::showState);
    connect(&session, &Session::openingProgressed, this, [this](const QString& what, qint64 done, qint64 total) {
        note_->setText(progressText(what, done, total));
        setProgress(*progress_, done, total);
    });
    connect(&session, &Session::failed, this, [this](const QString& message) {
        banner_->showError(message);
        refresh();
    });
    connect(&session, &Session::engineChanged, this, [this] {
        const Engine& engine = *session_.engine();
        if (engine.name != chosen_)
            refresh();
        else if (adding_)
            refresh([name = engine.name, info = engine.model->info()] { addModel(name, info); }, true);
        else
            accept();
    });
    showState();
    refresh();
}

QLayout* ModelsDialog::makeFilters() {
    auto* row = new QHBoxLayout;
    const auto addFilter = [this, row](const QString& caption, const QString& name) {
        auto* box = new QComboBox;
        box->setObjectName(name);
        box->setMinimumWidth(170);
        auto* label = new Label(caption, Label::Muted);
        label->setBuddy(box);
        row->addWidget(label);
        row->addWidget(box);
        row->addSpacing(10);
        connect(box, &QComboBox::activated, this, [this] {
            list_->setCurrentIndex({}); // so that the best for the new languages is selected
            showModels();
        });
        return box;
    };
    from_ = addFilter(tr("&From"), "from");
    to_ = addFilter(tr("&To"), "to");
    row->addStretch();
    row->addWidget(new Label(tr("Models run on this computer. Your text never leaves it."), Label::Muted));
    return row;
}

QWidget* ModelsDialog::makeList() {
    list_ = new QTreeView;
    list_->setAccessibleName(tr("Models"));
    list_->setModel(&table_);
    list_->setRootIsDecorated(false);
    list_->setUniformRowHeights(true);
    list_->setTextElideMode(Qt::ElideMiddle);
    list_->setStyleSheet("QTreeView::item { border: none; padding: 5px 6px; }");
    list_->header()->setStretchLastSection(false);
    list_->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    list_->header()->setSectionResizeMode(ModelTable::Name, QHeaderView::Stretch);
    connect(list_->selectionModel(), &QItemSelectionModel::currentChanged, this, &ModelsDialog::showState);
    connect(list_, &QTreeView::doubleClicked, this, [this] { use_->click(); });
    auto* card = new Card({}, list_);
    card->body()->addWidget(note_);
    progress_ = new QProgressBar;
    card->body()->addWidget(progress_);
    return card;
}

QLayout* ModelsDialog::makeAddRow() {
    name_ = new QLineEdit;
    name_->setObjectName("name");
    name_->setAccessibleName(tr("Hub name or folder"));
    name_->setPlaceholderText(tr("Another model's hub name, such as Helsinki-NLP/opus-mt-fi-en"));
    QPushButton* add = dialogButton(tr("&Add"), "add");
    QPushButton* folder = dialogButton(tr("Add a f&older…"), "folder");
    QPushButton* mozilla = dialogButton(tr("List &Mozilla's"), "mozilla");
    mozilla->setToolTip(tr("Asks Mozilla for the models of Firefox Translations, which are small and among the best."));
    connect(mozilla, &QPushButton::clicked, this, &ModelsDialog::listMozillas);
    add->setEnabled(false);
    // Enter presses the default button, which must be Add while a name is typed.
    connect(name_, &QLineEdit::textChanged, this, [this, add](const QString& text) {
        add->setEnabled(!text.trimmed().isEmpty());
        (add->isEnabled() ? add : use_)->setDefault(true);
    });
    connect(add, &QPushButton::clicked, this, [this] { openModel(name_->text().trimmed(), {}, {}, true); });
    connect(folder, &QPushButton::clicked, this, [this] {
        if (const QString path = QFileDialog::getExistingDirectory(this, tr("Add a model's folder")); !path.isEmpty())
            openModel(path, {}, {}, true);
    });
    auto* row = new QHBoxLayout;
    row->addWidget(name_, 1);
    row->addWidget(add);
    row->addWidget(folder);
    row->addWidget(mozilla);
    return row;
}

QLayout* ModelsDialog::makeButtons() {
    remove_ = dialogButton(tr("&Remove…"), "remove");
    stop_ = dialogButton(tr("&Stop"), "stop");
    stop_->setToolTip(tr("What has arrived is kept, and the next download goes on from there."));
    QPushButton* close = dialogButton(tr("Close"), "close");
    use_ = primaryButton({});
    use_->setObjectName("use");
    connect(remove_, &QPushButton::clicked, this, &ModelsDialog::removeSelected);
    connect(close, &QPushButton::clicked, this, &QDialog::reject);
    connect(stop_, &QPushButton::clicked, this, [this] {
        session_.cancelOpening();
        refresh();
    });
    connect(use_, &QPushButton::clicked, this, &ModelsDialog::useSelected);
    auto* row = new QHBoxLayout;
    row->addWidget(remove_);
    row->addStretch();
    for (QPushButton* button : {stop_, close, use_})
        row->addWidget(button);
    use_->setDefault(true);
    return row;
}

void ModelsDialog::refresh(const std::function<void()>& change, bool close) {
    Channel& channel = change ? changing_ : listing_;
    channel.run(
        [change](const Job&) {
            if (change)
                change();
            return listModels();
        },
        [this, close](std::vector<ListedModel> models) {
            listed_ = std::move(models);
            showModels();
            if (close)
                accept();
        });
}

void ModelsDialog::listMozillas() {
    banner_->clear();
    note_->setText(tr("Asking Mozilla for its list"));
    mozilla_.run([](const Job& job) { return fetchMozillaList(job.progress); },
                 [this](std::vector<ListedModel> models) {
                     fromMozilla_ = std::move(models);
                     list_->setCurrentIndex({});
                     showModels();
                 });
}

void ModelsDialog::fillFilters(const std::vector<ListedModel>& models) {
    for (QComboBox* box : {from_, to_}) {
        const QVariant before = box->currentData();
        QStringList codes{before.toString()};
        for (const ListedModel& model : models)
            codes += box == from_ ? model.from : model.to;
        box->clear();
        box->addItem(tr("Any language"));
        addLanguages(*box, codes);
        box->setCurrentIndex(std::max(0, box->findData(before)));
    }
}

void ModelsDialog::showModels() {
    const QString kept = selected() != nullptr ? selected()->name
                         : session_.engine()   ? session_.engine()->name
                                               : QString();
    std::vector<ListedModel> models = fromMozilla_;
    std::erase_if(models,
                  [this](const ListedModel& m) { return std::ranges::count(listed_, m.name, &ListedModel::name) > 0; });
    models.insert(models.end(), listed_.begin(), listed_.end());
    fillFilters(models);
    std::erase_if(models, [this](const ListedModel& model) {
        return !model.translates(from_->currentData().toString(), to_->currentData().toString());
    });
    std::ranges::stable_sort(models, std::greater(), &ListedModel::atHand);
    const auto same = std::ranges::find(models, kept, &ListedModel::name);
    const int row = same == models.end() ? 0 : static_cast<int>(same - models.begin());
    table_.setModels(std::move(models));
    list_->setCurrentIndex(table_.index(row, 0));
    showState();
}

const ListedModel* ModelsDialog::selected() const {
    return list_->currentIndex().isValid() ? &table_.models()[list_->currentIndex().row()] : nullptr;
}

void ModelsDialog::showState() {
    const ListedModel* model = selected();
    const bool busy = !session_.opening().isEmpty();
    const bool usable = model != nullptr && model->state != ListedModel::State::Missing && !model->reader;
    use_->setEnabled(usable);
    use_->setText(!usable || model->atHand() ? tr("&Use")
                  : model->cached()          ? tr("Resume and &use")
                                             : tr("Download and &use"));
    remove_->setEnabled(model != nullptr && (model->cached() || model->added) && model->name != session_.opening());
    stop_->setVisible(busy);
    progress_->setVisible(busy);
    if (busy)
        note_->setText(tr("Opening %1").arg(session_.opening()));
    else if (model != nullptr)
        note_->setText(model->note);
    else
        note_->setText(listed_.empty() ? QString()
                                       : tr("No one model is listed for these languages. Add one by its name."));
}

void ModelsDialog::useSelected() {
    // Where a filter is open, the window's present language is kept if the model has it.
    const ListedModel& model = *selected();
    const auto& engine = session_.engine();
    QString from = from_->currentData().toString();
    QString to = to_->currentData().toString();
    for (const QString& language : QStringList{engine ? engine->from() : QString(), kPivotLanguage} + model.from)
        from = from.isEmpty() && model.translates(language, to) ? language : from;
    for (const QString& language : QStringList{engine ? engine->to() : QString(), defaultTarget(from)} + model.to)
        to = to.isEmpty() && model.translates(from, language) ? language : to;
    openModel(model.name, from, to, model.to.isEmpty());
}

void ModelsDialog::openModel(const QString& name, const QString& from, const QString& to, bool add) {
    banner_->clear();
    chosen_ = name;
    adding_ = add && name != kTeachingModel;
    progress_->setRange(0, 0);
    ModelOptions options = session_.modelOptions();
    options.from = from;
    options.to = to;
    session_.openModel(name, options);
}

void ModelsDialog::removeSelected() {
    const ListedModel model = *selected();
    const QString question =
        !model.cached() ? tr("Take %1 off the list? No file is deleted.")
        : model.shared  ? tr("Another program put %1 in the shared cache and may still need it. Delete it anyway?")
                        : tr("Delete %1? You can download it again.");
    auto* box = new QMessageBox(QMessageBox::NoIcon, tr("Remove model"), question.arg(model.name),
                                QMessageBox::Yes | QMessageBox::No, this);
    box->setTextFormat(Qt::PlainText);
    box->setDefaultButton(QMessageBox::No);
    box->setAttribute(Qt::WA_DeleteOnClose);
    connect(box->button(QMessageBox::Yes), &QPushButton::clicked, this,
            [this, model] { refresh([model] { removeModel(model.name, model.shared); }); });
    box->open();
}

} // namespace beamscope
