#pragma once

#include "ui/common/readable_items.h"
#include "ui/inspect/lattice.h"

#include <QAbstractScrollArea>

namespace beamscope {

/// What the tree and the wrapped beam have in common: the keys, the placeholder, and what a screen reader is told.
/// Its first item is the winner, and the others are the places where hypotheses differ from it.
class BeamArea : public QAbstractScrollArea, public ReadableItems {
    Q_OBJECT
public:
    BeamArea(InspectState& state, const QString& name);

    /// Shown while there is no search.
    void setPlaceholder(const QString& text);

    int itemCount() const override;
    QString itemText(int item) const override;
    QRect itemRect(int /*item*/) const override { return rect(); }
    int currentItem() const override { return std::min(current_, itemCount() - 1); }
    void chooseItem(int item) override;

signals:
    /// The user wants to know what else the model could have written there.
    void nodeClicked(beamscope::Place place);

protected:
    InspectState& state() const { return state_; }
    QPoint offset() const;
    /// Sets the ranges of the scroll bars.
    void setContentSize(QSizeF size);
    /// The painter is in the content's coordinates, and there is a search.
    virtual void paintContent(QPainter& painter, const QRect& visible) = 0;

    void paintEvent(QPaintEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    const Lattice& spoken() const;

    InspectState& state_;
    QString placeholder_;
    mutable std::optional<Lattice> spoken_; ///< made when it is asked for, and kept for the step
    int current_ = 0;
};

} // namespace beamscope
