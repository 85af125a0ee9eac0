#pragma once

#include "core/translation/case_file.h"
#include "core/translation/translator.h"
#include "ui/session.h"

#include <QUndoStack>

namespace beamscope {

/// Keeps a document translated with the session's model: what is on screen first, the rest in the background.
class LiveTranslation : public QObject {
    Q_OBJECT
public:
    explicit LiveTranslation(Session& session);

    const Document& document() const { return document_; }
    /// The new text, with the arguments of setFocus().
    void setSource(const QString& text, Span visible, int caret);
    void setLineBreaks(LineBreaks breaks);
    /// The part of the source that the user sees, and where in it they type.
    void setFocus(Span visible, int caret);
    /// Nothing is translated while the page is hidden.
    void setShown(bool shown);

    void stop();
    void resume();
    bool busy() const { return urgent_.busy() || bulk_.busy(); }

    /// Nothing until a model is open.
    std::optional<Translator> translator() const;
    /// Replaces the translation of the item with this id, as a step of choices().
    void choose(quint64 id, Translation translation, const QString& title);
    QUndoStack& choices() { return choices_; }

    /// The text, translations and settings of a case.
    Case snapshot() const;
    /// With `hold`, the translations stay as they were saved until their own model is open or release() is called.
    void restore(const Case& work, bool hold);
    bool held() const { return held_; }
    void release();
    const Provenance& madeWith() const { return madeWith_; }

signals:
    /// The document has changed, and a copy of its target needs these edits.
    void changed(const beamscope::Document::Edits& edits);
    void stateChanged();
    /// The user has made, undone or redone a choice.
    void chosen();

private:
    class ChoiceCommand;

    void followSession();
    void exchangeChoices(const QString& language);
    void schedule();
    void translate(Channel& channel, const QStringList& sources);
    void cancelWork();

    Session& session_;
    Document document_;
    Provenance madeWith_;
    QUndoStack choices_;
    /// What the user chose in other target languages, by item id, in case they come back to one.
    std::map<QString, std::map<quint64, Document::Shared>> parked_;
    Span visible_;
    int caret_ = 0;
    bool shown_ = false;
    bool stopped_ = false;
    bool held_ = false;
    QStringList urgentSources_;
    Channel urgent_;
    Channel bulk_;
};

} // namespace beamscope
