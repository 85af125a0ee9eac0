#include "ui/translate/remark_card.h"

#include "core/translation/target_editing.h"
#include "core/wording/findings.h"

#include <QApplication>
#include <QClipboard>
#include <QHeaderView>
#include <QKeyEvent>
#include <QTreeView>

namespace beamscope {
namespace {

/// The list is made from the whole document, so not at every keystroke.
constexpr int kRemarksDelayMs = 120;

/// Nothing until every segment has been checked, and nothing after any finding, even a dismissed one.
QString allClearOf(const Document& document) {
    std::optional<KindSet> checked;
    for (const Item& item : document.items()) {
        if (item.translation() == nullptr || !item.translation()->review.findings.empty())
            return {};
        checked = checked.value_or(item.translation()->review.checked);
        checked->keepOnly(item.translation()->review.checked);
    }
    return checked && !checked->empty() ? allClear(*checked) : QString();
}

} // namespace

RemarkCard::RemarkCard(Editor& editor, PanePair& panes)
    : Card(tr("Findings")), editor_(editor), panes_(panes), list_(new RemarkList(this)), view_(new QTreeView) {
    body()->addWidget(view_, 1);
    allClear_->setObjectName("allClear");
    allClear_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    view_->setObjectName("remarks");
    view_->setAccessibleName(tr("Findings"));
    view_->setModel(list_);
    view_->setHeaderHidden(true);
    view_->setRootIsDecorated(false);
    view_->setUniformRowHeights(true);
    view_->setStyleSheet("QTreeView::item { border: none; padding: 3px 2px; }");
    view_->viewport()->setCursor(Qt::PointingHandCursor);
    view_->installEventFilter(this);
    QHeaderView* columns = view_->header();
    columns->setStretchLastSection(false);
    columns->setSectionResizeMode(RemarkList::Reason, QHeaderView::Stretch);
    columns->resizeSection(RemarkList::Title, 150);
    columns->resizeSection(RemarkList::Words, 280);
    columns->resizeSection(RemarkList::FirstAction, fontMetrics().horizontalAdvance(tr("Confirm")) + 24);
    columns->resizeSection(RemarkList::SecondAction, fontMetrics().horizontalAdvance(tr("Translate again")) + 16);

    connect(view_, &QTreeView::clicked, this, [this](const QModelIndex& index) {
        if (index.column() >= RemarkList::FirstAction)
            act(index.row(), index.column() == RemarkList::SecondAction);
    });
    connect(view_, &QTreeView::pressed, this, [this](const QModelIndex& index) { goTo(index.row()); });
    connect(view_->selectionModel(), &QItemSelectionModel::currentRowChanged, this, [this](const QModelIndex& index) {
        if (index.isValid() && view_->hasFocus())
            goTo(index.row());
    });
    refreshing_.setSingleShot(true);
    connect(&refreshing_, &QTimer::timeout, this, &RemarkCard::refresh);
    connect(&editor, &Editor::changed, this, [this] {
        if (!refreshing_.isActive())
            refreshing_.start(kRemarksDelayMs);
    });
    hide();
}

void RemarkCard::refresh() {
    refreshing_.stop();
    list_->show(editor_.document());
    using Kind = RemarkList::Kind;
    QStringList counts;
    for (const auto& [kind, text] :
         {std::pair(Kind::OutOfDate, tr("%L1 out of date")), std::pair(Kind::Finding, tr("%L1 to check")),
          std::pair(Kind::SetAside, tr("%L1 set aside")), std::pair(Kind::Mended, tr("%L1 mended"))})
        if (const auto count = std::ranges::count(list_->remarks(), kind, &RemarkList::Remark::kind); count > 0)
            counts << text.arg(count);
    caption()->setText(tr("Findings: %1").arg(counts.join(", ")));
    setVisible(list_->rowCount() > 0);
    allClear_->setText(allClearOf(editor_.document()));
    allClear_->setToolTip(plainTip(allClear_->text()));
}

void RemarkCard::goTo(int row) {
    if (const Spot spot = list_->remarks()[row].spot; spot.position >= 0)
        panes_.showSpot(spot);
}

void RemarkCard::goToNext() {
    refresh();
    if (list_->rowCount() == 0)
        return;
    const int row = (view_->currentIndex().row() + 1) % list_->rowCount();
    view_->setCurrentIndex(list_->index(row, 0));
    view_->setFocus();
    goTo(row);
}

void RemarkCard::act(int row, bool second) {
    const RemarkList::Remark remark = list_->remarks()[row];
    refresh();
    if (std::ranges::count(list_->remarks(), remark) == 0)
        return; // it has just gone
    const Document& document = editor_.document();
    if (remark.kind == RemarkList::Kind::SetAside) {
        if (!second)
            QApplication::clipboard()->setText(remark.words);
        else
            editor_.change({{remark.id, Work()}});
        emit statusChanged(second ? tr("Discarded. Undo brings it back.") : tr("Copied what you wrote"));
    } else if (const auto part = document.parts().subspan(document.partWithId(remark.id), 1);
               remark.kind == RemarkList::Kind::OutOfDate) {
        editor_.change(second ? reverting(part) : confirming(part));
    } else if (!second) {
        emit inspectRequested(remark.spot);
    } else if (remark.kind == RemarkList::Kind::Finding) {
        const Review& review = part.front().translation()->review;
        editor_.change(dismissing(part.front(), review, review.findings[remark.index]));
    }
    refresh();
}

bool RemarkCard::eventFilter(QObject* /*watched*/, QEvent* event) {
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    if (!view_->currentIndex().isValid() || (key != Qt::Key_Return && key != Qt::Key_Enter && key != Qt::Key_Delete))
        return false;
    act(view_->currentIndex().row(), key == Qt::Key_Delete);
    return true;
}

} // namespace beamscope
