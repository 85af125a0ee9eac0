#include "ui/inspect/inspect_page.h"

#include "ui/common/banner.h"
#include "ui/inspect/attention_card.h"
#include "ui/inspect/attention_dialog.h"
#include "ui/inspect/beam_card.h"
#include "ui/inspect/data_export.h"
#include "ui/inspect/figures.h"
#include "ui/inspect/findings_panel.h"
#include "ui/inspect/hypothesis_list.h"
#include "ui/inspect/import_bar.h"
#include "ui/inspect/map_filler.h"
#include "ui/inspect/page_export.h"
#include "ui/inspect/search_panel.h"
#include "ui/inspect/sentence_bar.h"
#include "ui/inspect/why_card.h"
#include "ui/theme.h"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QKeyEvent>
#include <QPushButton>
#include <QShortcut>

namespace beamscope {

InspectPage::InspectPage(Session& session, Role role)
    : Page(session, tr("Inspect")), inspector_(session, state_), banner_(new Banner),
      import_(new ImportBar(inspector_)), sentences_(new SentenceBar(state_)),
      search_(new SearchPanel(session, Qt::Horizontal)), map_(new MapView), beam_(new BeamCard(inspector_)),
      attention_(new AttentionCard(state_)), hypotheses_(new HypothesisList(state_)),
      findings_(new FindingsPanel(inspector_)), why_(new WhyCard(inspector_)),
      mapFiller_(std::make_unique<MapFiller>(inspector_, *map_)) {
    layOut();
    connectParts();
    addLegChoice();
    addActions(role);
    showPlaceholder();
}

// NOLINTNEXTLINE(bugprone-exception-escape): the throw is in a job, which only the worker runs
InspectPage::~InspectPage() {
    // The parts refer to the state and the inspector, which would otherwise go first.
    inspector_.setActive(false);
    mapFiller_.reset();
    setEnabled(false); // takes the focus from any field while its receivers still live
    while (QWidget* part = findChild<QWidget*>({}, Qt::FindDirectChildrenOnly))
        delete part;
}

void InspectPage::layOut() {
    layout_ = new InspectLayout({{Part::Source, sentences_->sourceCard()},
                                 {Part::Translation, sentences_->translationCard()},
                                 {Part::Search, new Card({}, search_)},
                                 {Part::Map, new Card(tr("Winner map"), map_)},
                                 {Part::Beam, beam_},
                                 {Part::Attention, attention_},
                                 {Part::Hypotheses, new Card(tr("Hypotheses"), hypotheses_)},
                                 {Part::Findings, new Card(tr("Findings"), scrolling(findings_))},
                                 {Part::Why, why_}},
                                sentences_);
    card(Part::Search)->body()->setContentsMargins(10, 5, 10, 5);
    card(Part::Search)->body()->setSpacing(0);
    for (const Part part : {Part::Hypotheses, Part::Findings, Part::Why, Part::Map}) {
        card(part)->body()->setContentsMargins(12, 7, 12, 8);
        card(part)->body()->setSpacing(3);
    }
    hypotheses_->setTitled(false);
    attention_->followReading();
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(kCardGap);
    column->addWidget(banner_);
    column->addWidget(import_);
    column->addWidget(layout_, 1);
    setTypeScale(1);
    setFocusProxy(sentences_->source());
}

void InspectPage::addActions(Role role) {
    const auto add = [this](Menu menu, const QString& text, const auto& act) {
        actions_[menu] << new QAction(text, this);
        connect(actions_[menu].back(), &QAction::triggered, this, act);
        return actions_[menu].back();
    };
    actions_[Menu::Edit] = {inspector_.history().createUndoAction(this), inspector_.history().createRedoAction(this)};
    actions_[Menu::Edit][0]->setShortcut(QKeySequence::Undo);
    actions_[Menu::Edit][1]->setShortcuts(QKeySequence::Redo);
    add(Menu::Edit, tr("Copy the selected hypothesis"), [this] {
        QApplication::clipboard()->setText(state_.target().text);
    })->setShortcut(Qt::CTRL | Qt::SHIFT | Qt::Key_C);
    actions_[Menu::View] = beam_->playback()->actions() + beam_->actions();
    if (role == Role::Stage)
        return;
    setMinimumWidth(76 * font().pixelSize());
    add(Menu::File, tr("&Import hypotheses…"), [this] { import_->chooseFile(); });
    // The menus are hidden in a presentation, so the page holds the key itself.
    QAction* present = add(Menu::View, tr("&Present\tF5"), [this] { setPresenting(!presenting_); });
    new QShortcut(Qt::Key_F5, this, present, &QAction::trigger);
    QPushButton* button = flatButton(tr("Present"), "presentSearch", tr("Full screen and large type (F5)"));
    search_->addToBar(button);
    connect(button, &QPushButton::clicked, present, &QAction::trigger);
    connect(this, &Page::presentationRequested, button, &QPushButton::setChecked);
}

/// The second leg translates whichever English is selected in the first.
void InspectPage::addLegChoice() {
    auto* legs = new QComboBox;
    legs->setObjectName("leg");
    legs->setAccessibleName(tr("Leg"));
    legs->setToolTip(plainTip(tr("This translation goes through English. Choose which of its two searches to see.")));
    legs->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    search_->addToBar(legs);
    const auto showLegs = [this, legs] {
        const std::shared_ptr<const Engine>& engine = session().engine();
        legs->setVisible(engine && engine->onward && !inspector_.replaying());
        if (legs->isHidden())
            return;
        legs->clear();
        for (const Engine* leg : {engine.get(), engine->onward.get()})
            legs->addItem(leg->model->info().from + " → " + leg->model->info().to);
        legs->setCurrentIndex(inspector_.secondLeg() ? 1 : 0);
    };
    showLegs();
    connect(&inspector_, &Inspector::benchChanged, this, showLegs);
    connect(
        legs, &QComboBox::activated, this,
        [this](int leg) {
            if ((leg == 1) == inspector_.secondLeg())
                return;
            const QString text = leg == 1 ? state_.target().text : firstLegSource_;
            firstLegSource_ = sentences_->source()->toPlainText();
            inspector_.setSecondLeg(leg == 1);
            setSource(text);
        },
        Qt::QueuedConnection); // the box is filled anew
}

void InspectPage::connectParts() {
    connect(sentences_, &SentenceBar::sentenceChosen, this, [this](const QString& sentence) {
        if (state_.inspection() && sentence != state_.inspection()->source.text && why_->asking())
            why_->ask({});
        inspector_.setSentence(sentence);
    });
    connect(&inspector_, &Inspector::benchChanged, this, [this] {
        banner_->clear();
        if (inspector_.engine())
            sentences_->setLanguage(inspector_.engine()->from());
        showPlaceholder();
    });
    connect(&inspector_, &Inspector::failed, this, [this](const QString& message) {
        banner_->showError(message);
        showPlaceholder();
    });
    connect(&inspector_, &Inspector::finished, this, [this] {
        if (banner_->showsError())
            banner_->clear();
        emit shown();
    });
    connect(&session(), &Session::openingChanged, this, &InspectPage::showPlaceholder);
    connect(&inspector_, &Inspector::benchChanged, this, [this] {
        if (!inspector_.replaying() || inspector_.imported())
            return;
        banner_->showNote(tr("This is a stored search, replayed as it ran."),
                          session().engine() ? tr("Search again") : QString(),
                          [this] { open({.source = source(), .options = state_.trace().options}); });
    });

    connect(findings_, &FindingsPanel::reviewChanged, this, [this] {
        sentences_->setReview(findings_->review());
        attention_->setReview(findings_->review());
    });
    connect(&state_, &InspectState::selectionChanged, this,
            [this] { card(Part::Findings)->caption()->setText(findings_->title()); });
    connect(findings_, &FindingsPanel::splitRequested, sentences_, &SentenceBar::splitCurrent);
    connect(sentences_, &SentenceBar::currentChanged, this, &InspectPage::fitSentence);
    connect(import_, &ImportBar::loaded, this, [this](std::shared_ptr<const Inspection> list) {
        replay(std::move(list));
        emit raiseRequested();
    });
    search_->follow(inspector_);
    connect(search_, &SearchPanel::attentionRequested, this, [this] {
        auto* dialog = findChild<AttentionDialog*>();
        dialog = dialog != nullptr && dialog->isVisible() ? dialog : new AttentionDialog(inspector_, this);
        dialog->show();
        dialog->raise();
    });
}

void InspectPage::showPlaceholder() {
    const QString text = banner_->showsError()            ? QString()
                         : inspector_.bench()             ? tr("Searching…")
                         : session().engine()             ? tr("Type a sentence above, and watch the beam grow.")
                         : !session().opening().isEmpty() ? tr("Opening the model…")
                                                          : tr("Choose a model at the top left.");
    beam_->view()->setPlaceholder(text);
    beam_->wrapped()->setPlaceholder(text);
}

/// The source alone decides, so that the page keeps still while translations change.
void InspectPage::fitSentence() {
    const bool isLong = isLongSentence(source(), font(), qRound(0.68 * width()));
    layout_->setLongSentence(isLong);
    beam_->setLongSentence(isLong);
    hypotheses_->setBrief(isLong);
    sentences_->showBars(isLong ? qRound(0.26 * height()) : 0);
}

void InspectPage::setPresenting(bool on) {
    if (std::exchange(presenting_, on) == on)
        return;
    setTypeScale(on ? 1.15 : 1);
    if (on)
        beam_->area()->setFocus();
    emit presentationRequested(on);
}

void InspectPage::setSource(const QString& text) {
    why_->ask({});
    sentences_->setSource(text);
    inspector_.setSentence(text);
}

QString InspectPage::source() const {
    return sentences_->currentSentence();
}

void InspectPage::open(const InspectRequest& request) {
    // A request with an attention brings a whole setting, to go on with. Options alone are those of one search, such as
    // a retry, and must not change how the rest of a document is translated.
    if (request.attention) {
        session().setOptions(request.options.value_or(session().options()));
        session().setAttention(*request.attention);
    }
    inspector_.setSecondLeg(request.secondLeg);
    firstLegSource_.clear();
    setSource(request.source);
    if (!inspector_.secondLeg() || request.options)
        inspector_.setOwnOptions(request.options == session().options() && !request.secondLeg ? std::nullopt
                                                                                              : request.options);
    inspector_.steer(tr("Steer as the translation was"), request.steering);
    if (inspector_.hasOwnOptions() && !inspector_.secondLeg())
        banner_->showNote(
            tr("This search has settings of its own. Changing them here leaves the other pages as they are."));
    askWhyNot(request.translation, request.system);
    emit raiseRequested();
}

void InspectPage::replay(std::shared_ptr<const Inspection> inspection) {
    why_->ask({});
    sentences_->setSource(inspection->source.text);
    inspector_.replay(std::move(inspection));
}

void InspectPage::askWhyNot(const QString& translation, const QString& system) {
    why_->ask(translation, system);
    if (!translation.isEmpty())
        layout_->bringForward(Part::Why);
}

Card* InspectPage::card(Part part) const {
    return layout_->card(part);
}

void InspectPage::setVisibleParts(const std::vector<Part>& parts) {
    layout_->setVisibleParts(parts);
}

void InspectPage::highlight(const std::vector<Part>& parts) {
    for (const Part part :
         {Part::Search, Part::Map, Part::Beam, Part::Attention, Part::Hypotheses, Part::Findings, Part::Why})
        card(part)->setHighlighted(std::ranges::count(parts, part) > 0);
}

void InspectPage::setTypeScale(double scale) {
    QFont font;
    font.setPixelSize(scaledFont(QApplication::font(), scale).pixelSize());
    setFont(font);
    sentences_->setTypeScale(scale);
    card(Part::Hypotheses)->parentWidget()->parentWidget()->setMinimumWidth(24 * font.pixelSize());
    fitSentence();
}

void InspectPage::setGlosses(const QHash<QString, QString>& glosses) {
    attention_->plot()->setGlosses(glosses);
}

std::vector<Export> InspectPage::exportsOf(Part part) {
    if (!state_.inspection())
        return {};
    const auto slide = [this](Figure figure) { return slideExport(std::move(figure), state_); };
    if (part == Part::Beam)
        return {slide(beam_->figure())};
    if (part == Part::Source)
        return {slide(coverageFigure(state_, findings_->review().get()))};
    if (part == Part::Hypotheses)
        return {slide(hypotheses_->figure()), hypothesesData(inspection(), state_.step())};
    if (part == Part::Attention)
        return {slide(attention_->plot()->figure()), attentionData(attention_->plot()->table())};
    if (part == Part::Why && !why_->chart()->terms().empty())
        return {slide(why_->chart()->figure(why_->caption()->text()))};
    if (part == Part::Map && !map_->map().cells.empty())
        return {slide(map_->figure())};
    return {};
}

std::vector<Export> InspectPage::exports() {
    std::vector<Export> all;
    if (inspection() && state_.trace().done && layout_->offers(Part::Source))
        all.push_back(pageExport(inspector_, this));
    for (const Part part : {Part::Beam, Part::Source, Part::Hypotheses, Part::Attention, Part::Why, Part::Map})
        if (layout_->offers(part))
            std::ranges::move(exportsOf(part), std::back_inserter(all));
    return all;
}

QList<QAction*> InspectPage::menuActions(Menu menu) {
    return actions_[menu];
}

bool InspectPage::openFile(const QString& path) {
    return import_->open(path);
}

void InspectPage::saveLayout(QSettings& settings) const {
    Page::saveLayout(settings);
    layout_->saveFolds(settings);
}

void InspectPage::restoreLayout(const QSettings& settings) {
    Page::restoreLayout(settings);
    layout_->restoreFolds(settings);
}

void InspectPage::showEvent(QShowEvent* /*event*/) {
    inspector_.setActive(true);
}

void InspectPage::hideEvent(QHideEvent* event) {
    inspector_.setActive(false);
    if (!event->spontaneous())
        setPresenting(false);
}

void InspectPage::resizeEvent(QResizeEvent* /*event*/) {
    if (presenting_) // the views need their room on a small projector, so the type grows with the screen
        setTypeScale(1.15 * std::clamp(std::min(width() / 1256.0, height() / 700.0), 0.9, 3.0));
    fitSentence();
}

/// Keys arrive here when the widget with the focus has no use for them.
void InspectPage::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape && (state_.chosen() || state_.mineSelected()))
        state_.select({});
    else if (event->key() == Qt::Key_Escape && presenting_)
        setPresenting(false);
    else if (!beam_->playback()->handleKey(event->key()))
        Page::keyPressEvent(event);
}

} // namespace beamscope
