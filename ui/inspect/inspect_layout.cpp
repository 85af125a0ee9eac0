#include "ui/inspect/inspect_layout.h"

#include <QPushButton>
#include <QSettings>
#include <QSplitter>
#include <QToolButton>

#include <algorithm>

namespace beamscope {
namespace {

constexpr std::array kTakingTurns{InspectPart::Attention, InspectPart::Why, InspectPart::Map};
constexpr int kTallPage = 68; ///< in heights of the font: room for a long source, its beam and its heatmap

/// Takes up the height that folded cards give away.
QWidget* cardColumn(std::initializer_list<QWidget*> widgets) {
    auto* column = new QWidget;
    auto* layout = new QVBoxLayout(column);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(kCardGap);
    for (QWidget* widget : widgets)
        layout->addWidget(widget, widget == *std::rbegin(widgets) ? 1 : 0);
    layout->addStretch();
    column->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    return column;
}

} // namespace

InspectLayout::InspectLayout(std::map<InspectPart, Card*> cards, QWidget* sentences)
    : cards_(std::move(cards)), otherSizes_{35'000, 25'500, 39'500} {
    using enum InspectPart;
    auto* details = new QVBoxLayout(details_);
    details->setContentsMargins(0, 0, 0, 0);
    details->addWidget(card(Why));
    lower_ = makeSplitter("inspectLower", Qt::Horizontal, {{card(Attention), 73}, {card(Map), 27}});
    side_ = makeSplitter({}, Qt::Vertical, {{card(Hypotheses), 43}, {card(Findings), 24}, {details_, 33}});
    QWidget* left =
        cardColumn({sentences, makeSplitter("inspectRows", Qt::Vertical, {{card(Beam), 50}, {lower_, 50}})});
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(kCardGap);
    column->addWidget(card(Search));
    column->addWidget(makeSplitter("inspectSides", Qt::Horizontal, {{left, 71}, {cardColumn({side_}), 29}}), 1);
    addHeaderButtons();
    arrange();
}

void InspectLayout::addHeaderButtons() {
    using enum InspectPart;
    for (const InspectPart part : {Source, Beam, Attention, Map, Hypotheses, Findings, Why})
        folds_[part] = card(part)->makeFoldable();
    // Cards that stand in one row, or in one place, fold as one.
    for (const InspectPart part : kTakingTurns)
        connect(folds_[part], &QAbstractButton::toggled, this, [this, part](bool folded) {
            for (const InspectPart other : kTakingTurns)
                if (docked_ || (part == Why) == (other == Why))
                    folds_[other]->setChecked(folded);
        });
    connect(folds_[Source], &QAbstractButton::toggled, this, &InspectLayout::arrange);

    const std::array names{tr("Attention"), tr("Why"), tr("Map")};
    constexpr std::array kObjects{"showAttention", "showWhy", "showMap"};
    for (const InspectPart part : kTakingTurns) {
        for (int other = 0; other < kTakingTurns.size(); ++other) {
            if (kTakingTurns[other] == part)
                continue;
            // With the caption, they read as tabs. The button that folds stands first.
            card(part)->header()->insertWidget(1 + other,
                                               turns_.emplace_back(flatButton(names[other], kObjects[other])));
            connect(turns_.back(), &QPushButton::clicked, this, [this, other] { bringForward(kTakingTurns[other]); });
        }
    }
    for (const InspectPart part : {Beam, Attention}) {
        auto* button = new QToolButton;
        button->setObjectName("enlarge");
        button->setIcon(QIcon(":/icons/enlarge.svg"));
        button->setAutoRaise(true);
        button->setCheckable(true);
        button->setToolTip(tr("Give this view all the room"));
        button->setAccessibleName(button->toolTip());
        card(part)->header()->addWidget(button);
        connect(button, &QToolButton::toggled, this, [this, part](bool on) {
            enlarged_ = on ? std::optional(part) : std::nullopt;
            folds_[part]->setChecked(false);
            arrange();
        });
    }
}

void InspectLayout::setVisibleParts(const std::vector<InspectPart>& parts) {
    visible_ = parts;
    arrange();
}

bool InspectLayout::offers(InspectPart part) const {
    return visible_.empty() || std::ranges::count(visible_, part) > 0;
}

void InspectLayout::setLongSentence(bool isLong) {
    if (std::exchange(long_, isLong) != isLong)
        arrange();
}

void InspectLayout::bringForward(InspectPart part) {
    if (std::ranges::count(kTakingTurns, part) > 0)
        turn_ = part;
    folds_.at(part)->setChecked(false);
    arrange();
}

void InspectLayout::resizeEvent(QResizeEvent* /*event*/) {
    arrange();
}

void InspectLayout::arrange() {
    using enum InspectPart;
    const bool dock = long_ && visible_.empty() && height() < kTallPage * font().pixelSize() && enlarged_ != Attention;
    if (std::exchange(docked_, dock) != dock) {
        for (const InspectPart part : {Attention, Map})
            dock ? details_->layout()->addWidget(card(part)) : lower_->addWidget(card(part));
        lower_->setSizes({73'000, 27'000});
        side_->setSizes(std::exchange(otherSizes_, side_->sizes()));
    }
    for (QPushButton* button : turns_)
        button->setVisible(docked_);
    for (const InspectPart part : kTakingTurns)
        card(part)->caption()->setRole(docked_ ? Label::Strong : Label::Caption);
    for (const auto& [part, card] : cards_) {
        const bool takesTurns = docked_ && std::ranges::count(kTakingTurns, part) > 0;
        const bool displaced =
            enlarged_ && offers(*enlarged_) && part != enlarged_ && (part == Beam || part == Attention || part == Map);
        // The wrapped beam is the translation.
        const bool spare = part == Translation && (long_ || folds_[Source]->isChecked());
        card->setVisible(offers(part) && !spare && (takesTurns ? part == turn_ : !displaced));
    }
    // From the inside out, a holder with no card to show gives up its room.
    for (const InspectPart part : {Source, Why, Beam, Hypotheses}) {
        for (QWidget* holder = part == Beam ? lower_ : card(part)->parentWidget(); holder->parentWidget() != this;
             holder = holder->parentWidget())
            holder->setVisible(std::ranges::any_of(cards_, [holder](const auto& entry) {
                return holder->isAncestorOf(entry.second) && !entry.second->isHidden();
            }));
    }
}

void InspectLayout::saveFolds(QSettings& settings) const {
    for (const auto& [part, button] : folds_)
        settings.setValue("folded/" + QString::number(static_cast<int>(part)), button->isChecked());
    const QList<int> sizes = docked_ ? otherSizes_ + side_->sizes() : side_->sizes() + otherSizes_;
    settings.setValue("side", QVariantList(sizes.begin(), sizes.end()));
}

void InspectLayout::restoreFolds(const QSettings& settings) {
    for (const auto& [part, button] : folds_)
        button->setChecked(settings.value("folded/" + QString::number(static_cast<int>(part))).toBool());
    QList<int> sizes;
    for (const QVariant& size : settings.value("side").toList())
        sizes << 100 * size.toInt();
    if (sizes.size() == 6 && !sizes.contains(0)) {
        side_->setSizes(sizes.mid(docked_ ? 3 : 0, 3));
        otherSizes_ = sizes.mid(docked_ ? 0 : 3, 3);
    }
}

} // namespace beamscope
