#include "ui/inspect/beam_card.h"

#include "ui/inspect/figures.h"
#include "ui/inspect/wording.h"

#include <QMenu>
#include <QPushButton>

namespace beamscope {

BeamCard::BeamCard(Inspector& inspector)
    : Card(tr("Beam")), state_(inspector.state()), tree_(new BeamView(state_)), wrapped_(new WrappedView(state_)),
      playback_(new PlaybackBar(state_)) {
    addZoomActions();
    auto* steering = new SteeringBar(inspector);
    auto* content = new QWidget;
    auto* column = new QVBoxLayout(content);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(2);
    column->addWidget(tree_, 1);
    column->addWidget(wrapped_, 1);
    column->addWidget(steering);
    column->addWidget(makeFoot(inspector, steering));
    steering->hide();

    header()->insertSpacing(1, 24);
    header()->insertWidget(2, playback_, 1);
    body()->setContentsMargins(12, 7, 12, 4);
    body()->addWidget(content, 1);
    connect(tree_, &BeamView::arranged, this, &BeamCard::showArrangement);
    connect(wrapped_, &WrappedView::arranged, this, &BeamCard::showArrangement);
    setWrapped(false);
}

void BeamCard::addZoomActions() {
    constexpr double kZoomStep = 1.2;
    const auto zoom = [this](const std::function<void()>& act) {
        return [this, act] {
            setWrapped(false); // the wrapped beam always fits
            act();
        };
    };
    const auto setLeaders = [this](int count) {
        tree_->setLeaders(count);
        wrapped_->setLeaders(2 * count);
    };
    addAction(tr("Zoom in"), QKeySequence::ZoomIn, this, zoom([this] { tree_->setZoom(tree_->zoom() * kZoomStep); }));
    addAction(tr("Zoom out"), QKeySequence::ZoomOut, this, zoom([this] { tree_->setZoom(tree_->zoom() / kZoomStep); }));
    addAction(tr("Normal size"), Qt::CTRL | Qt::Key_0, this, [this] { tree_->setZoom(1); });
    addAction(tr("Fit the whole tree"), Qt::CTRL | Qt::Key_9, this, zoom([this] { tree_->zoomToFit(); }));
    addAction(tr("Draw more branches"), Qt::CTRL | Qt::Key_BracketRight, this,
              [=, this] { setLeaders(std::min(50, tree_->leaders() + 1 + tree_->leaders() / 3)); });
    addAction(tr("Draw fewer branches"), Qt::CTRL | Qt::Key_BracketLeft, this,
              [=, this] { setLeaders(tree_->leaders() - 1 - tree_->leaders() / 4); });
}

QWidget* BeamCard::makeFoot(Inspector& inspector, SteeringBar* steering) {
    QPushButton* steer = flatButton(tr("Steer"), "steer",
                                    tr("Force or ban words, or type how the translation begins. Click a word of the "
                                       "beam to see what else the model could have written there."));
    connect(steer, &QPushButton::toggled, steering, &QWidget::setVisible);
    for (BeamArea* view : std::initializer_list<BeamArea*>{tree_, wrapped_})
        connect(view, &BeamArea::nodeClicked, this, [steer, steering, &inspector](Place place) {
            steer->setChecked(steer->isChecked() || inspector.settled());
            steering->offerAlternatives(place);
        });
    connect(&inspector, &Inspector::steeringChanged, this, [steer, &inspector] {
        const bool steered = inspector.steering() != Steering();
        steer->setText(steered ? tr("Steered") : tr("Steer"));
        steer->setChecked(steer->isChecked() || steered);
    });

    wrap_ = flatButton(tr("Wrapped"), "wrapped", tr("The winner as a paragraph, with the others where they differ."));
    words_ = flatButton(tr("Tree"), "tree", tr("Every branch in full, with pieces closed up into words."));
    columns_ = flatButton(tr("Columns"), "columns", tr("The tree with a column for each step of the search."));
    connect(wrap_, &QPushButton::clicked, this, [this] { setWrapped(true); });
    for (QPushButton* button : {words_, columns_})
        connect(button, &QPushButton::clicked, this, [this, button] {
            tree_->setArrangement(button == columns_ ? Arrangement::Steps : Arrangement::Words);
            setWrapped(false);
        });
    QPushButton* zoom = flatButton(tr("Zoom"), "");
    zoom->setProperty("menuButton", true);
    zoom->setMenu(new QMenu(zoom));
    zoom->menu()->addActions(actions());

    legend_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    auto* foot = new QWidget;
    auto* row = new QHBoxLayout(foot);
    row->setContentsMargins(0, 0, 0, 0);
    row->setSpacing(3);
    row->addWidget(legend_, 1);
    row->addWidget(steer);
    row->addSpacing(10);
    for (QPushButton* button : {wrap_, words_, columns_, zoom})
        row->addWidget(button);
    return foot;
}

BeamArea* BeamCard::area() const {
    return tree_->isHidden() ? static_cast<BeamArea*>(wrapped_) : tree_;
}

void BeamCard::setLongSentence(bool isLong) {
    if (std::exchange(long_, isLong) != isLong)
        setWrapped(isLong);
}

void BeamCard::setWrapped(bool wrapped) {
    const bool focused = area()->hasFocus();
    (wrapped ? static_cast<BeamArea*>(tree_) : wrapped_)->hide();
    (wrapped ? static_cast<BeamArea*>(wrapped_) : tree_)->show();
    if (focused)
        area()->setFocus();
    showArrangement();
}

void BeamCard::showArrangement() {
    const bool wrapped = tree_->isHidden();
    wrap_->setChecked(wrapped);
    words_->setChecked(!wrapped && tree_->arrangement() == Arrangement::Words);
    columns_->setChecked(!wrapped && tree_->arrangement() == Arrangement::Steps);
    const int folded = wrapped_->beam().folded;
    legend_->setText(!wrapped ? tr("■ finished    × pruned    +2 folded    % probability")
                     : folded > 0
                         ? tr("Alternatives without room: %1. Select a hypothesis to see all of its.").arg(folded)
                         : tr("Bold numbers are ranks    % probability    ■ finished    × pruned"));
    legend_->setToolTip(plainTip(wrapped ? wrappedLegend() : treeLegend()));
}

Figure BeamCard::figure() const {
    return beamFigure(state_, tree_->isHidden() ? std::nullopt : std::optional(tree_->arrangement()), tree_->detail());
}

} // namespace beamscope
