#include "ui/translate/translate_page.h"

#include "ui/common/banner.h"
#include "ui/main_window.h"
#include "ui/translate/choice_list.h"
#include "ui/translate/document_exports.h"
#include "ui/translate/find_bar.h"
#include "ui/translate/kept_searches.h"
#include "ui/translate/pane_cards.h"
#include "ui/translate/remark_card.h"
#include "ui/translate/term_card.h"

#include <QSplitter>
#include <QTreeView>

namespace beamscope {

TranslatePage::TranslatePage(Session& session)
    : Page(session, tr("Translate")), banner_(new Banner), searches_(new KeptSearches(this)),
      live_(session, terms_, editor_), panes_(editor_, live_), completion_(*targetPane(), live_, session),
      choices_(new ChoiceList(*targetPane(), editor_, live_, session, this)), find_(new FindBar(panes_, editor_)),
      remarks_(new RemarkCard(editor_, panes_)), matches_(new TermCard(session, terms_, editor_, panes_)),
      models_(session, editor_, live_, *sourcePane(), *banner_),
      actions_({session, editor_, live_, panes_, completion_, *choices_, *find_, *remarks_, *matches_}, this),
      keeper_([this] { return snapshot(); }, [this] { return blankDocument(); }), files_(keeper_, editor_, this) {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(kCardGap);
    column->addWidget(files_.banner());
    column->addWidget(banner_);
    column->addWidget(find_);
    column->addWidget(
        makeSplitter("rows", Qt::Vertical, {{new PaneCards(session, live_, panes_, actions_), 5}, {remarks_, 1}}), 1);
    column->addWidget(matches_);
    column->addWidget(remarks_->allClearLine());
    setFocusProxy(sourcePane());
    setTabOrder(sourcePane(), targetPane());
    setTabOrder(targetPane(), remarks_->view());
    connectPanes();
    connectFiles();
}

TranslatePage::~TranslatePage() {
    // The widgets refer to members, which would otherwise go first. They go unheard.
    for (TextPane* pane : {sourcePane(), targetPane()}) {
        pane->clearFocus();
        pane->blockSignals(true);
    }
    qDeleteAll(findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
}

void TranslatePage::connectPanes() {
    for (const bool inSource : {true, false}) {
        TextPane* pane = panes_.pane(inSource);
        connect(pane, &TextPane::clicked, this, [this, inSource](int position, Qt::KeyboardModifiers modifiers) {
            if (modifiers.testFlag(Qt::ControlModifier))
                inspect({inSource, position});
            else if (!inSource)
                choices_->offer(position, false);
        });
        connect(pane, &TextPane::refused, &session(), &Session::showError);
        connect(pane, &TextPane::fileDropped, &files_, &FileActions::fileChosen);
    }
    connect(&actions_, &EditActions::inspectRequested, this, &TranslatePage::inspect);
    connect(remarks_, &RemarkCard::inspectRequested, this, &TranslatePage::inspect);
    connect(remarks_, &RemarkCard::statusChanged, &session(), &Session::showStatus);
}

void TranslatePage::connectFiles() {
    connect(searches_, &KeptSearches::replayRequested, this, &TranslatePage::replayRequested);
    connect(&editor_, &Editor::touched, &keeper_, &CaseKeeper::touch);
    connect(&keeper_, &CaseKeeper::opened, this, &TranslatePage::showCase);
    connect(&keeper_, &CaseKeeper::imported, &models_, &ModelNotes::offerLanguages);
    connect(&keeper_, &CaseKeeper::failed, &session(), &Session::showError);
    connect(&keeper_, &CaseKeeper::undecodable, this, &Page::raiseRequested);
    connect(&keeper_, &CaseKeeper::written, this,
            [this](const QString& path) { session().showStatus(tr("Saved %1").arg(path)); });
    connect(&files_, &FileActions::fileChosen, this, [this](const QString& path) {
        if (auto* main = qobject_cast<MainWindow*>(window()))
            main->openFile(path);
    });
    // Queued, so that a file or copy that the window starts with comes first.
    QMetaObject::invokeMethod(&keeper_, &CaseKeeper::listUnsaved, Qt::QueuedConnection);
}

CaseKeeper::Snapshot TranslatePage::snapshot() const {
    return [document = editor_.snapshot(), searches = searches_->all()] { return Case{document(), searches}; };
}

Document TranslatePage::blankDocument() const {
    Document blank({.breaks = editor_.document().contents().breaks});
    if (const auto& engine = session().engine())
        blank.translateWith(Provenance::of(*engine, session().options(), session().attention()));
    return blank;
}

void TranslatePage::showCase(const Case& work, CaseKeeper::Opened kind) {
    banner_->clear();
    searches_->reset(work.inspections);
    live_.open(work.document, kind != CaseKeeper::Opened::Text);
    if (work.document.isEmpty() && !work.inspections.empty())
        emit replayRequested(work.inspections.back());
    else
        emit raiseRequested();
    if (kind == CaseKeeper::Opened::UnsavedCopy)
        session().showStatus(tr("Your unsaved text is back. File, New discards it."));
    else if (!work.inspections.empty())
        session().showStatus(
            tr("Searches saved in this case: %1. File, Replay a search shows them.").arg(work.inspections.size()));
}

/// Inspect gets the words that the model read and the request that it answered, so it shows the search that really ran.
/// For a sentence that a person edited, it also weighs their wording against the winner.
void TranslatePage::inspect(Spot spot) {
    editor_.catchUp();
    const Document& document = editor_.document();
    if (document.items().empty())
        return;
    const Item& item = document.items()[std::max(0, document.itemAt(spot.position, spot.inSource))];
    const int within = spot.position - (spot.inSource ? item.segment.span : item.target).start;
    const bool edited =
        item.state() != SegmentState::Machine && (item.version.stale || item.text() != item.version.machine->text());
    const Passage* passage =
        edited || item.version.stale ? nullptr : item.version.machine->passageAt(within, spot.inSource);
    InspectRequest request{.source = item.segment.source, .translation = edited ? item.text().simplified() : QString()};
    if (passage != nullptr && !passage->modelSource.isEmpty()) {
        request.source = passage->modelSource;
        if (!live_.held()) { // its tokens are another model's
            request.options = passage->request.options;
            request.steering = passage->request.steering;
            request.secondLeg = passage->source.length() == 0;
        }
    }
    const KeptSearches::Shared kept = searches_->searchOf(request.source);
    if (kept && !live_.translator())
        emit replayRequested(kept);
    else
        session().inspect(request);
}

void TranslatePage::keepInspection(const std::shared_ptr<const Inspection>& inspection) {
    searches_->keep(inspection);
}

std::vector<Export> TranslatePage::exports() {
    editor_.catchUp();
    return documentExports(editor_.document(), sourcePane()->visibleSpan(), sourcePane()->font());
}

QList<QAction*> TranslatePage::menuActions(Menu menu) {
    if (menu == Menu::File)
        return files_.actions() + QList{searches_->menuAction()};
    return menu == Menu::Edit ? actions_.editMenu() : actions_.viewMenu();
}

bool TranslatePage::openFile(const QString& path) {
    files_.open(path);
    return true;
}

void TranslatePage::openPasted(const QString& text) {
    emit raiseRequested();
    files_.openPasted(text);
}

bool TranslatePage::mayClose() {
    matches_->finishWriting();
    return files_.mayClose();
}

void TranslatePage::saveLayout(QSettings& settings) const {
    Page::saveLayout(settings);
    actions_.saveSettings(settings);
}

void TranslatePage::restoreLayout(const QSettings& settings) {
    Page::restoreLayout(settings);
    actions_.restoreSettings(settings);
}

void TranslatePage::showEvent(QShowEvent* /*event*/) {
    live_.setShown(true);
    if (!isAncestorOf(window()->focusWidget()))
        sourcePane()->setFocus();
}

void TranslatePage::hideEvent(QHideEvent* event) {
    // A long text goes on while the window is minimised.
    if (!event->spontaneous())
        live_.setShown(false);
}

} // namespace beamscope
