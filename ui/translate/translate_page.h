#pragma once

#include "ui/page.h"
#include "ui/translate/file_actions.h"
#include "ui/translate/pane_pair.h"

class QProgressBar;
class QPushButton;
class QTreeView;

namespace beamscope {

class Banner;
class Card;
class Label;
class RemarkList;

/// Two panes that translate as the user types, and the owner of the case file.
class TranslatePage : public Page {
    Q_OBJECT
public:
    explicit TranslatePage(Session& session);
    ~TranslatePage() override;

    LiveTranslation& live() { return live_; }
    CaseKeeper& keeper() { return keeper_; }
    TextPane* sourcePane() const { return panes_.source(); }
    TextPane* targetPane() const { return panes_.target(); }

    /// Adds an ended search to those that a saved case keeps.
    void keepInspection(const std::shared_ptr<const Inspection>& inspection);

    std::vector<Export> exports() override;
    QList<QAction*> menuActions(Menu menu) override;
    bool openFile(const QString& path) override;
    bool mayClose() override;
    void saveLayout(QSettings& settings) const override;
    void restoreLayout(const QSettings& settings) override;

signals:
    void replayRequested(const std::shared_ptr<const beamscope::Inspection>& inspection);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    // translate_page.cpp: the layout, and what it shows
    QWidget* makePanes();
    QWidget* makeRemarks();
    void showState();
    void showRemarks();
    void setTextSize(int steps);

    // translate_actions.cpp: what the user can do
    void makeActions();
    void inspect(Spot spot);
    void copyTranslation();
    void swapLanguages();

    // translate_case.cpp: opening and keeping
    void connectFiles();
    Case snapshot();
    void showCase(const Case& work, bool recovered);
    void showHeld();
    QMenu* makeReplayMenu();

    LiveTranslation live_;
    PanePair panes_;
    CaseKeeper keeper_;
    FileActions files_;
    std::vector<std::shared_ptr<const Inspection>> inspections_;
    std::function<void()> afterOpening_; ///< what waits for the model that is being opened
    int textSize_ = 0;
    bool heldNoted_ = false;

    Banner* banner_;
    Card* sourceCard_ = nullptr;
    Card* targetCard_ = nullptr;
    Card* remarkCard_ = nullptr;
    Label* state_;
    QProgressBar* progress_;
    QPushButton* stop_;
    RemarkList* remarks_;
    QTreeView* remarkView_;
    QMenu* replayMenu_ = nullptr;
    QAction* keepLines_ = nullptr;
    QList<QAction*> editActions_;
    QList<QAction*> viewActions_;
};

} // namespace beamscope
