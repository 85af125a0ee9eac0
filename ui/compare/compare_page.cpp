#include "ui/compare/compare_page.h"

#include "ui/common/card.h"
#include "ui/compare/check_panel.h"
#include "ui/compare/search_pair.h"

#include <QAction>
#include <QTabWidget>

namespace beamscope {

ComparePage::ComparePage(Session& session, std::function<QString()> currentSentence)
    : Page(session, tr("Compare")), currentSentence_(std::move(currentSentence)), tabs_(new QTabWidget),
      pair_(new SearchPair(session)), check_(new CheckPanel(session)),
      checkFiles_(new QAction(tr("Chec&k a file of translations…"), this)) {
    tabs_->setStyleSheet(QString("QTabWidget::pane { margin-top: %1px; }").arg(kCardGap));
    tabs_->addTab(pair_, tr("Two searches"));
    tabs_->addTab(check_, tr("Check a file"));
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(tabs_);
    connect(checkFiles_, &QAction::triggered, this, [this] {
        tabs_->setCurrentWidget(check_);
        emit raiseRequested();
    });
}

std::vector<Export> ComparePage::exports() {
    return tabs_->currentWidget() == pair_ ? pair_->exports() : check_->exports();
}

QList<QAction*> ComparePage::menuActions(Menu menu) {
    return menu == Menu::File ? QList{checkFiles_} : QList<QAction*>();
}

void ComparePage::showEvent(QShowEvent* /*event*/) {
    // What the user typed here is never replaced.
    const QString sentence = currentSentence_ ? currentSentence_() : QString();
    if (sentence.isEmpty() || !(pair_->source().isEmpty() || pair_->source() == taken_))
        return;
    taken_ = sentence;
    pair_->setSource(sentence);
}

} // namespace beamscope
