#include "ui/inspect/beam_card.h"

#include <QMenu>
#include <QPushButton>

namespace beamscope {

BeamCard::BeamCard(Inspector& inspector, QWidget* parent)
    : Card(tr("Beam"), nullptr, parent), view_(new BeamView(inspector.state())),
      playback_(new PlaybackBar(inspector.state())) {
    auto* steering = new SteeringBar(inspector);
    steering->hide();
    auto* steer = new QPushButton(tr("Steer"));
    steer->setObjectName("steer");
    steer->setFlat(true);
    steer->setCheckable(true);
    steer->setToolTip(plainTip(tr("Force or ban words, or type how the translation begins. Click a word in the tree "
                                  "to see what else the model could have written there.")));
    connect(steer, &QPushButton::toggled, steering, &QWidget::setVisible);
    connect(view_, &BeamView::nodeClicked, this, [steer, steering, &inspector](Place place) {
        steer->setChecked(steer->isChecked() || inspector.settled());
        steering->offerAlternatives(place);
    });
    connect(&inspector, &Inspector::steeringChanged, this, [steer, &inspector] {
        const bool steered = inspector.steering() != Steering();
        steer->setText(steered ? tr("Steered") : tr("Steer"));
        steer->setChecked(steer->isChecked() || steered);
    });

    auto* columns = new QPushButton(tr("Columns"));
    columns->setObjectName("columns");
    columns->setFlat(true);
    columns->setCheckable(true);
    columns->setToolTip(
        plainTip(tr("Give each step of the search a column. Without columns, pieces close up into words.")));
    connect(columns, &QPushButton::clicked, this,
            [this](bool on) { view_->setArrangement(on ? Arrangement::Steps : Arrangement::Words); });
    connect(view_, &BeamView::arranged, columns,
            [this, columns] { columns->setChecked(view_->arrangement() == Arrangement::Steps); });

    constexpr double kZoomStep = 1.2;
    addAction(tr("Zoom in"), QKeySequence::ZoomIn, this, [this] { view_->setZoom(view_->zoom() * kZoomStep); });
    addAction(tr("Zoom out"), QKeySequence::ZoomOut, this, [this] { view_->setZoom(view_->zoom() / kZoomStep); });
    addAction(tr("Normal size"), Qt::CTRL | Qt::Key_0, this, [this] { view_->setZoom(1); });
    addAction(tr("Fit the whole tree"), Qt::CTRL | Qt::Key_9, view_, &BeamView::zoomToFit);
    addAction(tr("Draw more branches"), Qt::CTRL | Qt::Key_BracketRight, this,
              [this] { view_->setLeaders(std::min(50, view_->leaders() + 1 + view_->leaders() / 3)); });
    addAction(tr("Draw fewer branches"), Qt::CTRL | Qt::Key_BracketLeft, this,
              [this] { view_->setLeaders(view_->leaders() - 1 - view_->leaders() / 4); });
    auto* zoom = new QPushButton(tr("Zoom"));
    zoom->setFlat(true);
    zoom->setProperty("menuButton", true);
    zoom->setMenu(new QMenu(zoom));
    zoom->menu()->addActions(actions());

    auto* legend = new Label(tr("■ finished    × pruned    +2 folded    thicker = likelier"), Label::Muted);
    legend->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    auto* foot = new QHBoxLayout;
    foot->addWidget(legend, 1);
    foot->addWidget(steer);
    foot->addWidget(columns);
    foot->addWidget(zoom);

    header()->insertSpacing(1, 24);
    header()->insertWidget(2, playback_, 1);
    body()->setSpacing(2);
    body()->setContentsMargins(12, 7, 12, 5);
    body()->addWidget(view_, 1);
    body()->addWidget(steering);
    body()->addLayout(foot);
}

} // namespace beamscope
