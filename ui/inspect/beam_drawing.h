#pragma once

#include "ui/inspect/beam_layout.h"
#include "ui/inspect/label_cache.h"

namespace beamscope {

/// How a token is written on its own: "end" for the end token, and a leading dot where it continues a word.
QString tokenLabel(const Inspection& inspection, Token token, bool first);

/// A beam layout in pixels, and its painting at the state's step.
class BeamDrawing {
public:
    explicit BeamDrawing(const InspectState& state) : state_(state) {}

    const BeamLayout& layout() const { return layout_; }
    void setLayout(BeamLayout layout);
    /// Every length follows the font's size. Rows and columns spread out if `room` is more than they need.
    void measure(const QFont& font, QSizeF room);
    QSizeF size() const { return size_; }

    QPointF position(int node) const;
    double columnX(int column) const { return xs_[std::min<std::size_t>(column, xs_.size() - 1)]; }
    /// The shown node whose dot or label is at a point, or −1.
    int nodeAt(QPointF point) const;
    /// The shown node whose count of folded children is at a point, or −1.
    int foldAt(QPointF point) const;
    /// Whether the node is on the selected hypothesis.
    std::vector<bool> selectedPath() const;

    void paint(QPainter& painter, const QRectF& visible, int hovered = -1) const;

private:
    enum class Look { Pruned, Alive, Mine, Leader };

    bool shown(const BeamNode& node) const { return node.column <= state_.step() + 1 || state_.atEnd(); }
    std::vector<bool> pathTo(int node) const;
    void paintEdge(QPainter& painter, int node, const QPen& pen) const;
    void paintNode(QPainter& painter, int node, Look look, bool lit) const;
    static QColor colorOf(Look look);

    const InspectState& state_;
    BeamLayout layout_;
    QStringList labels_;        ///< [nodes]
    std::vector<double> xs_;    ///< [columns]
    std::vector<double> forks_; ///< [columns]: where edges into the column drop, between the labels
    double unit_ = 1;           ///< 1 for a 13-pixel font
    double rowHeight_ = 0;
    QSizeF size_;
    LabelCache plain_;
    LabelCache bold_;
    LabelCache small_;
};

} // namespace beamscope
