#pragma once

#include "ui/common/card.h"
#include "ui/inspect/beam_view.h"
#include "ui/inspect/playback_bar.h"
#include "ui/inspect/steering_bar.h"

namespace beamscope {

/// The tree with its playback, steering and zoom. Its actions() belong in the View menu.
class BeamCard : public Card {
    Q_OBJECT
public:
    explicit BeamCard(Inspector& inspector, QWidget* parent = nullptr);

    BeamView* view() const { return view_; }
    PlaybackBar* playback() const { return playback_; }

private:
    BeamView* view_;
    PlaybackBar* playback_;
};

} // namespace beamscope
