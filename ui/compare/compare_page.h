#pragma once

#include "ui/page.h"

class QTabWidget;

namespace beamscope {

class CheckPanel;
class SearchPair;

/// Two searches side by side, or a file of translations against its source.
class ComparePage : public Page {
    Q_OBJECT
public:
    /// `currentSentence` gives the sentence that the user is looking at elsewhere, which the page takes up when it is
    /// next shown.
    explicit ComparePage(Session& session, std::function<QString()> currentSentence = {});

    SearchPair* pair() const { return pair_; }
    CheckPanel* checkPanel() const { return check_; }

    std::vector<Export> exports() override;
    QList<QAction*> menuActions(Menu menu) override;

protected:
    void showEvent(QShowEvent* event) override;

private:
    std::function<QString()> currentSentence_;
    QString taken_; ///< from currentSentence_, the last time
    QTabWidget* tabs_;
    SearchPair* pair_;
    CheckPanel* check_;
    QAction* checkFiles_;
};

} // namespace beamscope
