#include "ui/translate/translate_page.h"

#include "ui/common/banner.h"
#include "ui/common/card.h"
#include "ui/theme.h"
#include "ui/translate/choice_menu.h"
#include "ui/translate/document_exports.h"
#include "ui/translate/remark_list.h"

#include <QHeaderView>
#include <QProgressBar>
#include <QPushButton>
#include <QSettings>
#include <QSplitter>
#include <QTreeView>

#include <cmath>

namespace beamscope {

TranslatePage::TranslatePage(Session& session)
    : Page(session, tr("Translate")), live_(session), panes_(live_), keeper_([this] { return snapshot(); }),
      files_(
          keeper_, [this] { return !live_.document().items().empty(); }, this),
      banner_(new Banner), state_(new Label({}, Label::Muted)), progress_(new QProgressBar), stop_(new QPushButton),
      remarks_(new RemarkList(this)), remarkView_(new QTreeView) {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(kCardGap);
    column->addWidget(banner_);
    column->addWidget(makeSplitter("rows", Qt::Vertical, {{makePanes(), 5}, {makeRemarks(), 1}}), 1);
    setFocusProxy(sourcePane());
    setTabOrder(sourcePane(), targetPane());
    setTabOrder(targetPane(), remarkView_);

    auto* choices = new ChoiceMenu(live_, session, this);
    connect(choices, &ChoiceMenu::inspectRequested, this, [this](int position) { inspect({false, position}); });
    connect(targetPane(), &TextPane::activated, choices, [this, choices](int position) {
        panes_.commit();
        choices->offer(position, targetPane()->viewport()->mapToGlobal(targetPane()->rectAt(position).bottomLeft()));
    });
    for (TextPane* pane : {sourcePane(), targetPane()}) {
        connect(pane, &TextPane::controlClicked, this, [this, pane](int at) { inspect({pane == sourcePane(), at}); });
        connect(pane, &TextPane::refused, &session, &Session::showError);
    }
    connect(&live_, &LiveTranslation::changed, this, &TranslatePage::showRemarks);
    connect(&live_, &LiveTranslation::stateChanged, this, &TranslatePage::showState);
    connect(&session, &Session::openingChanged, this, &TranslatePage::showState);
    makeActions();
    connectFiles();
    showRemarks();
    showState();
}

TranslatePage::~TranslatePage() {
    // The widgets refer to members, which would otherwise go first.
    qDeleteAll(findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
}

QWidget* TranslatePage::makePanes() {
    const auto button = [this](Card* card, const QString& name, const QString& text, const QString& tip, auto act) {
        auto* made = new QPushButton(text);
        made->setObjectName(name);
        made->setFlat(true);
        made->setToolTip(tip);
        connect(made, &QPushButton::clicked, this, act);
        card->header()->addWidget(made);
        made->setFocusPolicy(Qt::TabFocus); // a click leaves the caret where it is
    };
    sourceCard_ = new Card(tr("Source"), sourcePane());
    button(sourceCard_, "clear", tr("Clear"), tr("Empty the text; Undo brings it back"), [this] {
        sourcePane()->replaceText({});
        sourcePane()->setFocus();
    });
    button(sourceCard_, "swap", tr("Swap languages"), tr("Translate the other way (Ctrl+Shift+X)"),
           [this] { swapLanguages(); });

    targetCard_ = new Card(tr("Translation"), targetPane());
    state_->setObjectName("state");
    progress_->setFixedWidth(110);
    stop_->setObjectName("stop");
    stop_->setFlat(true);
    connect(stop_, &QPushButton::clicked, this, [this] { live_.busy() ? live_.stop() : live_.resume(); });
    for (QWidget* widget : std::initializer_list<QWidget*>{state_, progress_, stop_})
        targetCard_->header()->addWidget(widget);
    button(targetCard_, "inspect", tr("Inspect"), tr("Watch the search for the sentence at the caret (Ctrl+I)"),
           [this] { inspect(panes_.caret()); });
    button(targetCard_, "copy", tr("Copy"), tr("Copy the whole translation (Ctrl+Shift+C)"),
           [this] { copyTranslation(); });
    return makeSplitter("panes", Qt::Horizontal, {{sourceCard_, 1}, {targetCard_, 1}});
}

QWidget* TranslatePage::makeRemarks() {
    remarkView_->setObjectName("remarks");
    remarkView_->setAccessibleName(tr("Findings"));
    remarkView_->setModel(remarks_);
    remarkView_->setHeaderHidden(true);
    remarkView_->setRootIsDecorated(false);
    remarkView_->setUniformRowHeights(true);
    remarkView_->setMouseTracking(true);
    remarkView_->setStyleSheet("QTreeView::item { border: none; padding: 3px 2px; }");
    remarkView_->viewport()->setCursor(Qt::PointingHandCursor);
    remarkView_->header()->resizeSection(RemarkList::Title, 130);
    remarkView_->header()->resizeSection(RemarkList::Words, 280);
    const auto open = [this](const QModelIndex& index) { inspect(remarks_->remarks()[index.row()].spot); };
    connect(remarkView_, &QTreeView::clicked, this, open);
    connect(remarkView_, &QTreeView::activated, this, open);
    connect(remarkView_->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            [this](const QModelIndex& index) {
                if (index.isValid() && remarkView_->hasFocus())
                    panes_.showSpot(remarks_->remarks()[index.row()].spot);
            });
    remarkCard_ = new Card(tr("Findings"), remarkView_);
    return remarkCard_;
}

void TranslatePage::showRemarks() {
    remarks_->show(live_.document());
    const auto mended = std::ranges::count(remarks_->remarks(), true, &RemarkList::Remark::mended);
    QStringList counts;
    if (remarks_->rowCount() > mended)
        counts << tr("%L1 to check").arg(remarks_->rowCount() - mended);
    if (mended > 0)
        counts << tr("%L1 mended").arg(mended);
    remarkCard_->caption()->setText(tr("Findings: %1").arg(counts.join(", ")));
    remarkCard_->setVisible(remarks_->rowCount() > 0);
}

void TranslatePage::showState() {
    const Provenance& made = live_.madeWith();
    sourceCard_->caption()->setText(made.from.isEmpty() ? tr("Source") : languageName(made.from));
    targetCard_->caption()->setText(made.to.isEmpty() ? tr("Translation") : languageName(made.to));

    const int all = static_cast<int>(live_.document().items().size());
    const int pending = live_.document().pendingCount();
    // One or two sentences are done before a bar could be read.
    const bool working = live_.busy() && pending > 2;
    const bool halted = !live_.busy() && pending > 0 && session().engine() && isVisible();
    if (pending > 0 && !session().engine())
        state_->setText(session().opening().isEmpty() ? tr("Choose a model first") : tr("Waiting for the model"));
    else
        state_->setText(working || halted ? tr("%L1 of %L2 sentences").arg(all - pending).arg(all) : QString());
    progress_->setVisible(working);
    progress_->setRange(0, std::max(all, 1));
    progress_->setValue(all - pending);
    stop_->setVisible(working || halted);
    stop_->setText(working ? tr("Stop") : tr("Go on"));
    showHeld();
}

void TranslatePage::setTextSize(int steps) {
    textSize_ = std::clamp(steps, -4, 12);
    for (TextPane* pane : {sourcePane(), targetPane()})
        pane->setFont(scaledFont(font(), 1.25 * std::pow(1.1, textSize_)));
}

std::vector<Export> TranslatePage::exports() {
    panes_.commit();
    return documentExports(live_.document(), sourcePane()->visibleSpan(), sourcePane()->font());
}

void TranslatePage::saveLayout(QSettings& settings) const {
    Page::saveLayout(settings);
    settings.setValue("textSize", textSize_);
    settings.setValue("keepLines", keepLines_->isChecked());
}

void TranslatePage::restoreLayout(const QSettings& settings) {
    Page::restoreLayout(settings);
    setTextSize(settings.value("textSize").toInt());
    keepLines_->setChecked(settings.value("keepLines").toBool());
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
