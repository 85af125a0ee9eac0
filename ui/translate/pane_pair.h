#pragma once

#include "ui/translate/live_translation.h"
#include "ui/translate/marks.h"

#include <QTimer>

namespace beamscope {

/// Binds the two panes to a live translation and to each other: typing, marks, the mouse and scrolling.
class PanePair : public QObject {
    Q_OBJECT
public:
    explicit PanePair(LiveTranslation& live);

    TextPane* source() const { return source_; }
    TextPane* target() const { return target_; }
    /// Hands what has been typed to the document without waiting for a pause.
    void commit();
    /// Where the caret is in the pane that had the focus last.
    Spot caret() const;
    void showSpot(Spot spot);

signals:
    /// The user has changed the source.
    void edited();

private:
    /// What the user did last, which decides where the panes stand when a translation arrives.
    enum class Lead { Typing, Source, Target };

    void point(Spot spot);
    void follow(bool fromSource);
    void scrollAlong(bool fromSource);
    void revealTyped();
    void refresh();

    LiveTranslation& live_;
    TextPane* source_ = new TextPane(true);
    TextPane* target_ = new TextPane(false);
    QTimer typing_;
    QTimer refreshing_;
    Spot pointed_;
    Lead lead_ = Lead::Source;
    bool moving_ = false; ///< a pane is scrolling on its own account, not the user's
};

} // namespace beamscope
