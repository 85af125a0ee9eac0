#pragma once

#include "ui/inspect/inspect_state.h"

#include <QTimer>
#include <QWidget>

class QAction;
class QPushButton;
class QSlider;

namespace beamscope {

class Label;

/// Plays, steps and scrubs through the search.
class PlaybackBar : public QWidget {
    Q_OBJECT
public:
    explicit PlaybackBar(InspectState& state);

    bool playing() const { return timer_.isActive(); }
    /// From the start, if the end is shown.
    void play();
    void pause();
    /// Home, Left, Space, Right and End. Returns whether the key is one of them.
    bool handleKey(int key);

private:
    void goTo(int step);
    void refresh();

    InspectState& state_;
    QTimer timer_;
    QPushButton* play_;
    QSlider* slider_;
    Label* label_;
};

} // namespace beamscope
