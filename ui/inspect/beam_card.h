#pragma once

#include "ui/common/card.h"
#include "ui/export.h"
#include "ui/inspect/beam_view.h"
#include "ui/inspect/playback_bar.h"
#include "ui/inspect/steering_bar.h"
#include "ui/inspect/wrapped_view.h"

namespace beamscope {

/// The beam, wrapped or as a tree, with its playback, steering and zoom. Its actions() belong in the View menu.
class BeamCard : public Card {
    Q_OBJECT
public:
    explicit BeamCard(Inspector& inspector);

    BeamView* view() const { return tree_; }
    WrappedView* wrapped() const { return wrapped_; }
    /// Whichever of the two is shown.
    BeamArea* area() const;
    PlaybackBar* playback() const { return playback_; }
    /// A long sentence is wrapped. What the user chooses holds until the other kind of sentence comes.
    void setLongSentence(bool isLong);
    /// As it is shown.
    Figure figure() const;

private:
    void addZoomActions();
    QWidget* makeFoot(Inspector& inspector, SteeringBar* steering);
    void setWrapped(bool wrapped);
    void showArrangement();

    InspectState& state_;
    BeamView* tree_;
    WrappedView* wrapped_;
    PlaybackBar* playback_;
    Label* legend_ = new Label({}, Label::Muted);
    QPushButton* wrap_ = nullptr;
    QPushButton* words_ = nullptr;
    QPushButton* columns_ = nullptr;
    bool long_ = false;
};

} // namespace beamscope
