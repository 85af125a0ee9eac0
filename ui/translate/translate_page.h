#pragma once

#include "ui/page.h"
#include "ui/translate/completion.h"
#include "ui/translate/edit_actions.h"
#include "ui/translate/file_actions.h"
#include "ui/translate/model_notes.h"

namespace beamscope {

class KeptSearches;

/// A text beside its translation, both of which the user edits. It puts the page's parts together, and owns the case.
class TranslatePage : public Page {
    Q_OBJECT
public:
    explicit TranslatePage(Session& session);
    ~TranslatePage() override;

    Editor& editor() { return editor_; }
    LiveTranslation& live() { return live_; }
    Completion& completion() { return completion_; }
    CaseKeeper& keeper() { return keeper_; }
    TextPane* sourcePane() const { return panes_.source(); }
    TextPane* targetPane() const { return panes_.target(); }

    /// Takes the text as it would a file: the user is asked about unsaved work first.
    void openPasted(const QString& text);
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
    void connectPanes();
    void connectFiles();
    CaseKeeper::Snapshot snapshot() const;
    Document blankDocument() const;
    void showCase(const Case& work, CaseKeeper::Opened kind);
    void inspect(Spot spot);

    Banner* banner_;
    KeptSearches* searches_;
    Terminology terms_;
    Editor editor_;
    LiveTranslation live_;
    PanePair panes_;
    Completion completion_;
    ChoiceList* choices_;
    FindBar* find_;
    RemarkCard* remarks_;
    TermCard* matches_;
    ModelNotes models_;
    EditActions actions_;
    CaseKeeper keeper_;
    FileActions files_;
};

} // namespace beamscope
