#pragma once

#include "core/translation/translator.h"
#include "ui/session.h"
#include "ui/terms/terminology.h"
#include "ui/translate/editor.h"

#include <QTimer>

namespace beamscope {

/// Keeps the editor's document translated with the session's model, what is on screen first, and has the model check
/// what a person typed.
class LiveTranslation : public QObject {
    Q_OBJECT
public:
    LiveTranslation(Session& session, Terminology& terms, Editor& editor);

    const Document& document() const { return editor_.document(); }
    /// The part of the source that the user sees, and where in it they type.
    void setFocus(Span visible, int caret);
    /// Nothing is translated while the page is hidden.
    void setShown(bool shown);

    void stop();
    void resume();
    bool busy() const { return pause_.isActive() || urgent_.busy() || bulk_.busy() || reviewing_.busy(); }
    /// A model is open, but nothing is translated until resume().
    bool halted() const { return (stopped_ || held_) && session_.engine(); }

    /// Nothing until a model is open, or while the document is held. It has the sentences before `item` as its context.
    std::optional<Translator> translator(int item = 0) const;

    /// With `hold`, the translations stay as they were saved until their own model is open or release() is called.
    void open(Document document, bool hold);
    bool held() const { return held_; }
    void release();

signals:
    void stateChanged();
    /// The user has paused after changing the source.
    void sourceSettled();

private:
    void noteEdit(bool inSource);
    void followSession();
    bool takeSavedSettings(const Provenance& now);
    void schedule();
    void translate(Channel& channel, std::vector<Segment> segments);
    void reviewNext(int firstItem);
    void cancelWork();

    Session& session_;
    Terminology& terms_;
    Editor& editor_;
    Span visible_;
    int caret_ = 0;
    bool shown_ = false;
    bool stopped_ = false;
    bool held_ = false;
    bool sourceTyped_ = false;
    QTimer pause_; ///< runs while the user types
    std::vector<Segment> urgentSegments_;
    Channel urgent_;
    Channel bulk_;
    Channel reviewing_;
};

} // namespace beamscope
