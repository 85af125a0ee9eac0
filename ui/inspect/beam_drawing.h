#pragma once

#include "ui/inspect/beam_places.h"
#include "ui/inspect/label_cache.h"

namespace beamscope {

/// A beam layout in pixels, and its painting at the state's step.
class BeamDrawing {
public:
    explicit BeamDrawing(const InspectState& state) : state_(state) {}

    const BeamLayout& layout() const { return layout_; }
    /// Call measure() next.
    void setLayout(BeamLayout layout) { layout_ = std::move(layout); }
    /// Every length follows the font's size. Rows and columns spread out if `room` is more than they need. With
    /// `fold`, pruned branches give way if it is less.
    void measure(const QFont& font, Arrangement arrangement, QSizeF room = {}, bool fold = false);

    QSizeF size() const { return size_; }
    /// −1 for a node that was folded for lack of room.
    int rowOf(int node) const { return places_.boxes[node].row; }
    QPointF position(int node) const;
    /// How far the tree has grown by the state's step.
    double front() const;
    /// The shown node whose dot or label is at a point, or −1.
    int nodeAt(QPointF point) const;
    /// The shown node whose count of folded children is at a point, or −1.
    int foldAt(QPointF point) const;
    int foldedUnder(int node) const { return places_.boxes[node].folded; }
    /// Whether the node is on the selected hypothesis.
    std::vector<bool> selectedPath() const;

    void paint(QPainter& painter, const QRectF& visible, int hovered = -1) const;

private:
    enum class Look { Pruned, Alive, Mine, Leader };

    bool shown(int node) const;
    /// Empty if the node shows no count.
    QRectF foldRect(int node) const;
    QRectF labelRect(int node) const;
    void placeNotes();
    std::vector<bool> pathTo(int node) const;
    void paintStep(QPainter& painter, const QRectF& visible) const;
    void paintEdge(QPainter& painter, int node, const QPen& pen) const;
    void paintNode(QPainter& painter, int node, Look look) const;
    static QColor colorOf(Look look);

    const InspectState& state_;
    BeamLayout layout_;
    BeamPlaces places_;
    /// What stands under a node's dot, from left to right.
    struct Note {
        QString probability;
        QString folded;
        double left = 0;
    };
    std::vector<Note> notes_; ///< [nodes]
    bool steps_ = true;       ///< the arrangement
    double unit_ = 1;         ///< 1 for a 13-pixel font
    double rowHeight_ = 0;
    QSizeF size_;
    LabelCache plain_;
    LabelCache bold_;
    LabelCache small_;
};

} // namespace beamscope
