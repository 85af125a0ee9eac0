#pragma once

#include "ui/common/card.h"
#include "ui/translate/pane_pair.h"
#include "ui/translate/remark_list.h"

class QTreeView;

namespace beamscope {

/// The list under the panes, with what can be done about each remark. Hidden while there are none.
class RemarkCard : public Card {
    Q_OBJECT
public:
    RemarkCard(Editor& editor, PanePair& panes);

    QTreeView* view() const { return view_; }
    /// A line for under the card, which says what was checked when nothing was found.
    Label* allClearLine() const { return allClear_; }
    void goToNext();

signals:
    void inspectRequested(beamscope::Spot spot);
    void statusChanged(const QString& text);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void refresh();
    void goTo(int row);
    void act(int row, bool second);

    Editor& editor_;
    PanePair& panes_;
    RemarkList* list_;
    QTreeView* view_;
    Label* allClear_ = new Label({}, Label::Muted);
    QTimer refreshing_;
};

} // namespace beamscope
