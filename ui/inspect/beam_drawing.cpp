#include "ui/inspect/beam_drawing.h"

#include "ui/common/text.h"
#include "ui/theme.h"

#include <QPainter>
#include <QPainterPath>

#include <algorithm>
#include <cmath>

namespace beamscope {
namespace {

// In pixels at a 13-pixel font.
constexpr double kBeamTop = 25;
constexpr double kBeamBottom = 20;
constexpr double kLeastRowHeight = 39;
constexpr double kMostRowHeight = 54;

} // namespace

void BeamDrawing::measure(const QFont& font, Arrangement arrangement, QSizeF room, bool fold) {
    unit_ = font.pixelSize() / 13.0;
    steps_ = arrangement == Arrangement::Steps;
    plain_.setFont(font);
    bold_.setFont(scaledFont(font, 1, QFont::DemiBold));
    small_.setFont(scaledFont(font, 0.85));
    const double height = room.height() - (kBeamTop + kBeamBottom) * unit_;
    places_ = BeamPlaces::of(
        layout_, {.arrangement = arrangement,
                  .width = [this](const QString& label, bool bold) { return (bold ? bold_ : plain_).width(label); },
                  .unit = unit_,
                  .room = room.width() - 16 * unit_,
                  .mostRows = fold ? std::max(2, static_cast<int>(height / (kLeastRowHeight * unit_)) + 1) : 0});
    const double lastRow = std::max(0, places_.rows - 1);
    rowHeight_ =
        std::floor(std::clamp(height / std::max(1.0, lastRow), kLeastRowHeight * unit_, kMostRowHeight * unit_));
    size_ = {std::max(1.0, places_.width), (kBeamTop + kBeamBottom) * unit_ + lastRow * rowHeight_};
    placeNotes();
}

/// A token gets its probability wherever branches part, and in columns always, unless its neighbour's note
/// is in the way.
void BeamDrawing::placeNotes() {
    notes_.assign(layout_.nodes.size(), {});
    std::vector<double> taken(layout_.nodes.size()); // how far the notes of a node's line reach
    for (int index = 0; index < layout_.nodes.size(); ++index) {
        const BeamNode& node = layout_.nodes[index];
        const NodeBox& box = places_.boxes[index];
        Note& note = notes_[index];
        taken[index] = index > 0 && rowOf(node.parent) == box.row ? taken[node.parent] : 0;
        const bool choice =
            index > 0 && (steps_ || std::ranges::count_if(layout_.nodes[node.parent].children,
                                                          [this](int child) { return rowOf(child) >= 0; }) > 1);
        if (choice && state_.inspection()->hasTokenScores())
            note.probability = formatPercent(node.probability);
        if (node.guided)
            note.probability = QObject::tr("term");
        if (box.folded > 0)
            note.folded = QString(note.probability.isEmpty() ? "+%1" : " +%1").arg(box.folded);
        const double width = small_.width(note.probability) + small_.width(note.folded);
        note.left = std::max(taken[index],
                             box.middle() - (note.probability.isEmpty() ? width : small_.width(note.probability)) / 2);
        if (box.row < 0 || width == 0 || note.left > box.middle() + 2 * unit_)
            note = {};
        else
            taken[index] = note.left + width + 4 * unit_;
    }
}

QPointF BeamDrawing::position(int node) const {
    return {std::round(places_.boxes[node].middle()), std::round(kBeamTop * unit_) + rowOf(node) * rowHeight_};
}

bool BeamDrawing::shown(int node) const {
    return rowOf(node) >= 0 && (layout_.nodes[node].column <= state_.step() + 1 || state_.atEnd());
}

double BeamDrawing::front() const {
    double x = 0;
    for (int node = 0; node < layout_.nodes.size(); ++node)
        if (shown(node))
            x = std::max(x, places_.boxes[node].right);
    return x;
}

QRectF BeamDrawing::labelRect(int node) const {
    const NodeBox& box = places_.boxes[node];
    return {box.left, position(node).y() - 22 * unit_, box.right - box.left, 17 * unit_};
}

QRectF BeamDrawing::foldRect(int node) const {
    const Note& note = notes_[node];
    if (note.folded.isEmpty() || !shown(node) || layout_.nodes[node].column > state_.step())
        return {};
    return {note.left + small_.width(note.probability), position(node).y() + (node == 0 ? -18 : 5) * unit_,
            small_.width(note.folded), 12 * unit_};
}

int BeamDrawing::nodeAt(QPointF point) const {
    for (const double slack : {0.0, 6 * unit_}) // the pieces of a word touch, so an exact hit goes first
        for (int node = 1; node < layout_.nodes.size(); ++node)
            if (shown(node) && labelRect(node).adjusted(-slack, 0, slack, 10 * unit_).contains(point))
                return node;
    return -1;
}

int BeamDrawing::foldAt(QPointF point) const {
    for (int node = 0; node < layout_.nodes.size(); ++node)
        if (foldRect(node).contains(point))
            return node;
    return -1;
}

std::vector<bool> BeamDrawing::pathTo(int node) const {
    std::vector<bool> path(layout_.nodes.size());
    for (; node >= 0; node = layout_.nodes[node].parent)
        path[node] = true;
    return path;
}

std::vector<bool> BeamDrawing::selectedPath() const {
    if (!state_.mineSelected())
        return pathTo(layout_.nodeAt(state_.selected()));
    std::vector<bool> path;
    for (const BeamNode& node : layout_.nodes)
        path.push_back(node.mine && node.column <= state_.hypothesis().tokens.size());
    return path;
}

QColor BeamDrawing::colorOf(Look look) {
    const Colors& c = colors();
    return look == Look::Leader  ? c.accent
           : look == Look::Mine  ? c.warning
           : look == Look::Alive ? c.muted
                                 : mix(c.faint, c.card, 0.35);
}

void BeamDrawing::paint(QPainter& painter, const QRectF& visible, int hovered) const {
    if (layout_.nodes.empty())
        return;
    const std::vector<bool> leader = pathTo(layout_.nodeAt({state_.step(), state_.rows().front().slot}));
    const std::vector<bool> selected = selectedPath();
    const auto lookOf = [&](int index) {
        const BeamNode& node = layout_.nodes[index];
        return leader[index]                     ? Look::Leader
               : node.mine                       ? Look::Mine
               : node.lastAlive >= state_.step() ? Look::Alive
                                                 : Look::Pruned;
    };
    const QRectF near = visible.adjusted(-80 * unit_, -20 * unit_, 80 * unit_, 30 * unit_);
    std::vector<int> nodes;
    for (int node = 0; node < layout_.nodes.size(); ++node) {
        const QRectF bounds(position(std::max(0, layout_.nodes[node].parent)), position(node));
        if (shown(node) && near.intersects(bounds.adjusted(-1, -1, 1, 1)))
            nodes.push_back(node);
    }
    std::ranges::stable_sort(nodes, {}, lookOf);

    painter.setRenderHint(QPainter::Antialiasing);
    if (!state_.atEnd())
        paintStep(painter, visible);
    for (const int node : nodes) {
        if (node == 0 || !(selected[node] || node == hovered))
            continue;
        if (selected[node] && (state_.chosen() || state_.mineSelected()))
            paintEdge(
                painter, node,
                QPen(mix(colors().card, state_.mineSelected() ? colors().warning : colors().accent, 0.18), 10 * unit_));
        if (node == hovered || state_.target().pieces[layout_.nodes[node].column - 1].word == state_.hover().target) {
            painter.setPen(Qt::NoPen);
            painter.setBrush(mix(colors().card, colors().accent, 0.22));
            painter.drawRoundedRect(labelRect(node).adjusted(-3 * unit_, 0, 3 * unit_, 0), 4, 4);
        }
    }
    for (const int index : nodes) {
        const BeamNode& node = layout_.nodes[index];
        const Look look = lookOf(index);
        const double width = look == Look::Leader   ? 1.6 + 2.4 * node.probability
                             : look == Look::Pruned ? 1 + 0.7 * node.probability
                                                    : 1 + 1.6 * node.probability;
        if (index > 0)
            paintEdge(painter, index, QPen(colorOf(look), width * unit_));
    }
    for (const int node : nodes)
        paintNode(painter, node, lookOf(node));
}

/// Marks the tokens that the state's step wrote.
void BeamDrawing::paintStep(QPainter& painter, const QRectF& visible) const {
    painter.setPen(Qt::NoPen);
    painter.setBrush(colors().accentSoft);
    for (int node = 1; node < layout_.nodes.size(); ++node) {
        if (layout_.nodes[node].column != state_.step() + 1 || !shown(node))
            continue;
        if (steps_) {
            const NodeBox& box = places_.boxes[node];
            painter.drawRoundedRect(
                QRectF(box.fork, visible.top() + 2, 2 * (box.middle() - box.fork), visible.height() - 4), 6, 6);
            return;
        }
        painter.drawRoundedRect(labelRect(node).adjusted(-4 * unit_, 0, 6 * unit_, 11 * unit_), 6, 6);
    }
}

void BeamDrawing::paintEdge(QPainter& painter, int node, const QPen& pen) const {
    const QPointF from = position(layout_.nodes[node].parent);
    const QPointF to = position(node);
    if (from.y() == to.y()) { // most edges; a rectangle is far cheaper than a stroke
        painter.fillRect(QRectF(from.x(), from.y() - pen.widthF() / 2, to.x() - from.x(), pen.widthF()), pen.color());
        return;
    }
    const double fork = places_.boxes[node].fork;
    const double spread = (steps_ ? 20 : 14) * unit_;
    QPainterPath path(from);
    path.lineTo(std::max(from.x(), fork - spread), from.y());
    path.cubicTo({fork + 0.1 * spread, from.y()}, {fork - 0.6 * spread, to.y()},
                 {std::min(to.x(), fork + spread), to.y()});
    path.lineTo(to);
    painter.strokePath(path, pen);
}

void BeamDrawing::paintNode(QPainter& painter, int index, Look look) const {
    const BeamNode& node = layout_.nodes[index];
    const NodeBox& box = places_.boxes[index];
    const QPointF at = position(index);
    const Colors& c = colors();
    const bool insideWord =
        index > 0 && (box.label.isEmpty() || (box.attached && !places_.boxes[node.parent].label.isEmpty()));
    const double radius = (node.finished ? 5 : insideWord ? 2.2 : steps_ || index == 0 ? 3.8 : 3.3) * unit_;
    const QRectF dot(at.x() - radius, at.y() - radius, 2 * radius, 2 * radius);
    // A hollow dot is a token of the user's that the search never held.
    const bool hollow = index > 0 && node.slot < 0 && !insideWord;
    painter.setPen(hollow ? QPen(colorOf(look), 1.5 * unit_) : Qt::NoPen);
    painter.setBrush(hollow ? c.card : colorOf(look));
    if (node.finished)
        painter.drawRoundedRect(dot, 2, 2);
    else
        painter.drawEllipse(dot);
    if (unit_ < 0.45)
        return; // zoomed out too far for any text to be read

    const QColor text = look == Look::Alive    ? c.text
                        : look == Look::Pruned ? mix(c.faint, c.muted, 0.25)
                                               : colorOf(look);
    const bool bold = steps_ ? look == Look::Leader : box.row == 0;
    (bold ? bold_ : plain_).draw(painter, {box.middle(), at.y() - 5 * unit_}, Qt::AlignBottom, box.label, text);
    if (node.deadEnd && node.lastAlive < state_.step() && !(node.mine && !node.finished))
        plain_.draw(painter, at + QPointF(radius + 2 * unit_, -unit_), Qt::AlignLeft, "×", c.faint);
    const Note& note = notes_[index];
    if (!note.probability.isEmpty())
        small_.draw(painter, {note.left, at.y() + 11 * unit_}, Qt::AlignLeft, note.probability,
                    look == Look::Alive ? c.muted : text);
    if (const QRectF count = foldRect(index); !count.isEmpty())
        small_.draw(painter, count.center(), Qt::AlignCenter, note.folded, c.faint);
}

} // namespace beamscope
