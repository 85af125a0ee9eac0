#pragma once

#include "ui/common/card.h"
#include "ui/terms/terminology.h"
#include "ui/translate/pane_pair.h"

namespace beamscope {

class MatchList;

/// Joins the page to the glossary and the memory. It remembers what the user confirms, has sentences translated again
/// when either changes, and shows the memory's matches for the sentence at the caret. Hidden while there are none.
class TermCard : public Card {
    Q_OBJECT
public:
    TermCard(Session& session, Terminology& terms, Editor& editor, PanePair& panes);

    /// From what is selected in the two panes.
    void addTerm();
    void showGlossary();
    void showMemory();
    /// Waits until all that was confirmed is in the memory's file.
    void finishWriting();

private:
    void remember(const std::vector<MemoryEntry>& entries);
    void findAffected();
    void findMatches();
    void use(const QString& target);

    Session& session_;
    Terminology& terms_;
    Editor& editor_;
    PanePair& panes_;
    MatchList* matches_;
    quint64 matchedId_ = Document::kEnd;
    QStringList matchedKey_;                   ///< what the matches were found for
    std::vector<MemoryEntry> unwritten_;       ///< a request that replaces another must write that one's too
    std::shared_ptr<const Glossary> glossary_; ///< as it was before the dialog
    std::shared_ptr<Worker> worker_ = std::make_shared<Worker>();
    Channel writing_{worker_};
    Channel comparing_{worker_};
    Channel matching_{worker_};
};

} // namespace beamscope
