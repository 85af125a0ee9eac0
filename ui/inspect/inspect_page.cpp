#include "ui/inspect/inspect_page.h"

#include "ui/common/banner.h"
#include "ui/inspect/attention_card.h"
#include "ui/inspect/attention_dialog.h"
#include "ui/inspect/beam_card.h"
#include "ui/inspect/data_export.h"
#include "ui/inspect/findings_panel.h"
#include "ui/inspect/hypothesis_list.h"
#include "ui/inspect/map_filler.h"
#include "ui/inspect/search_panel.h"
#include "ui/inspect/sentence_bar.h"
#include "ui/inspect/why_card.h"
#include "ui/theme.h"

#include <QApplication>
#include <QLineEdit>
#include <QSplitter>
#include <QToolButton>

namespace beamscope {

InspectPage::InspectPage(Session& session, QWidget* parent)
    : Page(session, tr("Inspect"), parent), inspector_(session, state_), banner_(new Banner),
      sentences_(new SentenceBar(state_)), search_(new SearchPanel(session)), map_(new MapView),
      beam_(new BeamCard(inspector_)), attention_(new AttentionCard(state_)), hypotheses_(new HypothesisList(state_)),
      mine_(new QLineEdit), findings_(new FindingsPanel(inspector_)), why_(new WhyCard(inspector_)),
      mapFiller_(std::make_unique<MapFiller>(inspector_, *map_)) {
    layOut();
    connectParts();
    editActions_ = {inspector_.history().createUndoAction(this), inspector_.history().createRedoAction(this)};
    editActions_[0]->setShortcut(QKeySequence::Undo);
    editActions_[1]->setShortcuts(QKeySequence::Redo);
    showPlaceholder();
}

// NOLINTNEXTLINE(bugprone-exception-escape): the throw is in a job, which only the worker runs
InspectPage::~InspectPage() {
    // The parts refer to the state and the inspector, which would otherwise go first.
    inspector_.setActive(false);
    mine_->disconnect(this);
    mapFiller_.reset();
    setEnabled(false); // takes the focus from any field while its receivers still live
    while (QWidget* part = findChild<QWidget*>({}, Qt::FindDirectChildrenOnly))
        delete part;
}

void InspectPage::layOut() {
    mine_->setObjectName("mine");
    mine_->setPlaceholderText(tr("Why not my translation? Type it here…"));
    mine_->setAccessibleName(tr("Your own translation"));
    mine_->setClearButtonEnabled(true);
    cards_ = {{Part::Source, sentences_->sourceCard()},
              {Part::Translation, sentences_->translationCard()},
              {Part::Search, new Card(tr("Search"), scrolling(search_))},
              {Part::Map, new Card(tr("Which translation wins"), map_)},
              {Part::Beam, beam_},
              {Part::Attention, attention_},
              {Part::Hypotheses, new Card({}, hypotheses_)},
              {Part::Findings, new Card(tr("Findings"), scrolling(findings_))},
              {Part::Why, why_}};
    card(Part::Hypotheses)->body()->addWidget(mine_);
    card(Part::Hypotheses)->body()->setSpacing(4);
    addEnlargeButton(Part::Beam);
    addEnlargeButton(Part::Attention);

    QSplitter* left = makeSplitter("inspectLeft", Qt::Vertical, {{card(Part::Search), 58}, {card(Part::Map), 42}});
    QSplitter* middle = makeSplitter("inspectMiddle", Qt::Vertical, {{beam_, 47}, {attention_, 53}});
    QSplitter* right = makeSplitter("inspectRight", Qt::Vertical,
                                    {{card(Part::Hypotheses), 44}, {card(Part::Findings), 27}, {why_, 29}});
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(kCardGap);
    column->addWidget(banner_);
    column->addWidget(sentences_);
    column->addWidget(makeSplitter("inspectColumns", Qt::Horizontal, {{left, 18}, {middle, 57}, {right, 25}}), 1);
    setTypeScale(1);
    setFocusProxy(sentences_->source());
}

void InspectPage::addEnlargeButton(Part part) {
    auto* button = new QToolButton;
    button->setObjectName("enlarge");
    button->setIcon(QIcon(":/icons/enlarge.svg"));
    button->setAutoRaise(true);
    button->setCheckable(true);
    button->setToolTip(tr("Give this view the whole height"));
    button->setAccessibleName(button->toolTip());
    card(part)->header()->addWidget(button);
    connect(button, &QToolButton::toggled, this, [this, part](bool on) {
        enlarged_ = on ? std::optional(part) : std::nullopt;
        applyVisibility();
    });
}

void InspectPage::connectParts() {
    connect(sentences_, &SentenceBar::sentenceChosen, this, [this](const QString& sentence) {
        if (state_.inspection() && sentence != state_.inspection()->source.text)
            mine_->clear();
        inspector_.setSentence(sentence);
    });
    connect(&inspector_, &Inspector::benchChanged, this, [this] {
        banner_->clear();
        mine_->setEnabled(inspector_.bench() != nullptr);
        if (!inspector_.replaying())
            search_->showStored({});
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
        if (!inspector_.replaying())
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
    connect(mine_, &QLineEdit::returnPressed, this, [this] { why_->ask(mine_->text()); });
    connect(mine_, &QLineEdit::textChanged, this, [this](const QString& text) {
        if (text.isEmpty())
            why_->ask({});
    });
    connect(search_, &SearchPanel::attentionRequested, this, [this] {
        auto* dialog = findChild<AttentionDialog*>();
        dialog = dialog != nullptr && dialog->isVisible() ? dialog : new AttentionDialog(inspector_, this);
        dialog->show();
        dialog->raise();
    });
}

void InspectPage::showPlaceholder() {
    beam_->view()->setPlaceholder(banner_->showsError() ? QString()
                                  : inspector_.bench()  ? tr("Searching…")
                                  : session().engine()  ? tr("Type a sentence above, and watch the beam grow.")
                                  : !session().opening().isEmpty() ? tr("Opening the model…")
                                                                   : tr("Choose a model at the top left."));
}

void InspectPage::setSource(const QString& text) {
    mine_->clear();
    sentences_->setSource(text);
    inspector_.setSentence(text);
}

QString InspectPage::source() const {
    return sentences_->currentSentence();
}

void InspectPage::open(const InspectRequest& request) {
    if (request.options)
        session().setOptions(*request.options);
    if (request.attention)
        session().setAttention(*request.attention);
    setSource(request.source);
    askWhyNot(request.translation);
    emit raiseRequested();
}

void InspectPage::replay(std::shared_ptr<const Inspection> inspection) {
    mine_->clear();
    sentences_->setSource(inspection->source.text);
    search_->showStored(inspection->trace.options);
    inspector_.replay(std::move(inspection));
}

void InspectPage::askWhyNot(const QString& translation) {
    mine_->setText(translation);
    why_->ask(translation);
}

Card* InspectPage::card(Part part) const {
    return cards_.at(part);
}

void InspectPage::setVisibleParts(const std::vector<Part>& parts) {
    visible_ = parts;
    applyVisibility();
}

void InspectPage::applyVisibility() {
    for (const auto& [part, card] : cards_) {
        const bool displaced = enlarged_ && part != enlarged_ && (part == Part::Beam || part == Part::Attention);
        card->setVisible(!displaced && (visible_.empty() || std::ranges::count(visible_, part) > 0));
    }
    for (const auto& [part, card] : cards_) {
        QWidget* group = card->parentWidget();
        const auto members = group->findChildren<QWidget*>(Qt::FindDirectChildrenOnly);
        group->setVisible(std::ranges::any_of(
            members, [](QWidget* member) { return dynamic_cast<Card*>(member) != nullptr && !member->isHidden(); }));
    }
    mine_->setVisible(!why_->isHidden());
}

void InspectPage::highlight(const std::vector<Part>& parts) {
    for (const auto& [part, card] : cards_)
        card->setHighlighted(std::ranges::count(parts, part) > 0);
}

void InspectPage::setTypeScale(double scale) {
    QFont font;
    font.setPixelSize(scaledFont(QApplication::font(), scale).pixelSize());
    setFont(font);
    sentences_->setTypeScale(scale);
    card(Part::Search)->setMinimumWidth(18 * font.pixelSize());
    card(Part::Hypotheses)->setMinimumWidth(22 * font.pixelSize());
}

void InspectPage::setGlosses(const QHash<QString, QString>& glosses) {
    attention_->plot()->setGlosses(glosses);
}

std::vector<Export> InspectPage::exportsOf(Part part) {
    if (!state_.inspection())
        return {};
    if (part == Part::Beam)
        return {beam_->view()->figure()};
    if (part == Part::Hypotheses)
        return {hypotheses_->figure(), hypothesesData(inspection(), state_.step())};
    if (part == Part::Attention)
        return {attention_->plot()->figure(tr("Attention")), attentionData(attention_->plot()->table())};
    if (part == Part::Why && !why_->chart()->terms().empty())
        return {why_->chart()->figure(why_->caption()->text())};
    if (part == Part::Map && !map_->map().cells.empty())
        return {map_->figure()};
    return {};
}

std::vector<Export> InspectPage::exports() {
    std::vector<Export> all;
    for (const Part part : {Part::Beam, Part::Hypotheses, Part::Attention, Part::Why, Part::Map})
        if (!card(part)->isHidden())
            std::ranges::move(exportsOf(part), std::back_inserter(all));
    return all;
}

QList<QAction*> InspectPage::menuActions(Menu menu) {
    if (menu == Menu::View)
        return beam_->playback()->actions() + beam_->actions();
    return menu == Menu::Edit ? editActions_ : QList<QAction*>();
}

void InspectPage::showEvent(QShowEvent* /*event*/) {
    inspector_.setActive(true);
}

void InspectPage::hideEvent(QHideEvent* /*event*/) {
    inspector_.setActive(false);
}

/// Keys arrive here when the widget with the focus has no use for them.
void InspectPage::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape && (state_.chosen() || state_.mineSelected()))
        state_.select({});
    else if (!beam_->playback()->handleKey(event->key()))
        Page::keyPressEvent(event);
}

} // namespace beamscope
