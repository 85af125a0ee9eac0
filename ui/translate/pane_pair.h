#pragma once

#include "ui/translate/live_translation.h"
#include "ui/translate/marks.h"

#include <QTimer>

namespace beamscope {

/// Binds the two panes to the editor and to each other: typing, marks, the mouse and scrolling.
class PanePair : public QObject {
    Q_OBJECT
public:
    PanePair(Editor& editor, LiveTranslation& live);

    TextPane* source() const { return source_; }
    TextPane* target() const { return target_; }
    TextPane* pane(bool inSource) const { return inSource ? source_ : target_; }
    /// Where the caret is in the pane that had the focus last.
    Spot caret() const { return {sourceWasLast_, pane(sourceWasLast_)->caret()}; }
    /// The parts that the selection in that pane reaches into, or the one at its caret.
    std::span<const Item> selectedParts() const;
    void showSpot(Spot spot);
    /// Marks these stretches of the pane that had the focus last.
    void setMatches(std::vector<Span> matches);

signals:
    /// The focus has gone to the other pane.
    void sideChanged();
    /// The marks have been brought up to date with the document and the caret.
    void refreshed();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    /// What the user did last, which decides where the panes stand when a translation arrives.
    enum class Lead { Typing, Source, Target };

    void show(bool inSource, const Replacements& edits, bool retraced);
    void point(Spot spot);
    void follow(bool fromSource);
    void scrollAlong(bool fromSource);
    void revealTyped();
    void refresh();

    Editor& editor_;
    LiveTranslation& live_;
    TextPane* source_;
    TextPane* target_;
    QTimer refreshing_;
    Spot pointed_;
    std::vector<Span> matches_;
    Lead lead_ = Lead::Source;
    bool sourceWasLast_ = true;
    bool moving_ = false; ///< a pane is scrolling on its own account, not the user's
};

} // namespace beamscope
