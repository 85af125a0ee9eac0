#pragma once

#include "core/terms/memory.h"
#include "core/translation/history.h"
#include "ui/worker.h"

namespace beamscope {

/// Owns the page's document and its undo steps. All changes go through it, and it tells the panes of those that they
/// do not have yet.
class Editor : public QObject {
    Q_OBJECT
public:
    Editor();

    const Document& document() const { return document_; }
    /// Starts again with another document, and nothing to undo.
    void open(Document document);

    /// These two take what the user has done in a pane. A large change of the source is split into segments on another
    /// thread, and document() is behind until then.
    void typeSource(const Replacements& edits);
    void typeTarget(const Replacements& edits);
    bool behind() const { return !waiting_.empty(); }
    /// Brings document() up to date now, however long that takes.
    void catchUp();
    /// Gives what document() would be after catchUp(). It may be called once, on any thread.
    std::function<Document()> snapshot() const;

    /// As one step of undo.
    void change(WorkChange work);
    void setLineBreaks(LineBreaks breaks);
    void undo() { retrace(&History::undo); }
    void redo() { retrace(&History::redo); }

    void translateWith(const Provenance& settings);
    void translateAgain(const QSet<QString>& sources);
    void deliver(std::vector<Translation> translations);
    void deliverReview(quint64 id, Translation review);

signals:
    void opened();
    /// A pane needs these edits. With `retraced` they undo or redo what the user did in it.
    void paneChanged(bool inSource, const beamscope::Replacements& edits, bool retraced);
    /// Anything in the document has changed.
    void changed();
    /// The user has changed something, which document() may not have yet.
    void touched();
    /// The document has their change of the source, or of their work on the translation.
    void edited(bool inSource);
    /// What the user has just confirmed, if its languages are known.
    void confirmed(const std::vector<beamscope::MemoryEntry>& entries);
    /// Machine translations that were done have become pending.
    void outdated();

private:
    struct Waiting {
        enum Kind { NewStep, SameStep, NoStep };
        Replacements edits; ///< none to split the whole source again
        std::optional<LineBreaks> breaks;
        Kind kind = NewStep;

        SourceChange changeOf(const Document& document) const;
    };

    bool continuesWord(bool inSource, const Replacements& edits);
    void enqueue(Waiting next);
    void workOff();
    void applyFirst(SourceChange change);
    void announce(bool inSource);
    void retrace(bool (History::*step)(Document&, const History::Listener&));
    History::Listener showingTarget();

    Document document_;
    History history_;
    std::deque<Waiting> waiting_;
    std::optional<std::pair<bool, int>> typingAt_; ///< the pane and place at which a step of undo would go on
    quint64 lastEdited_ = Document::kEnd;
    Channel splitting_{std::make_shared<Worker>()};
};

} // namespace beamscope
