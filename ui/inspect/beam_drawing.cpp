#include "ui/inspect/beam_drawing.h"

#include "ui/theme.h"

#include <QPainter>
#include <QPainterPath>

#include <algorithm>
#include <numeric>

namespace beamscope {
namespace {

// In pixels at a 13-pixel font.
constexpr double kBeamTop = 30;
constexpr double kBeamSide = 16;
constexpr double kLabelGap = 16;
constexpr double kLeastRowHeight = 31;
constexpr double kMostRowHeight = 52;

} // namespace

QString tokenLabel(const Inspection& inspection, Token token, bool first) {
    if (token == inspection.endToken)
        return QObject::tr("end");
    QString piece = inspection.piece(token);
    if (piece.trimmed().isEmpty())
        return piece.isEmpty() ? "�" : "␣";
    const bool continues = !first && piece.front().isLetterOrNumber() && piece.front().script() != QChar::Script_Han;
    return continues ? "·" + piece : piece.trimmed();
}

void BeamDrawing::setLayout(BeamLayout layout) {
    layout_ = std::move(layout);
    labels_.clear();
    for (const BeamNode& node : layout_.nodes) {
        const Inspection& owner = node.mine ? state_.mine()->inspection : *state_.inspection();
        labels_ << (node.column == 0 ? QString() : tokenLabel(owner, node.token, node.column == 1));
    }
}

void BeamDrawing::measure(const QFont& font, QSizeF room) {
    unit_ = font.pixelSize() / 13.0;
    plain_.setFont(font);
    bold_.setFont(scaledFont(font, 1, QFont::DemiBold));
    small_.setFont(scaledFont(font, 0.78));
    std::vector<double> widths(layout_.columns, 14 * unit_);
    for (int node = 1; node < layout_.nodes.size(); ++node) {
        double& width = widths[layout_.nodes[node].column];
        width = std::max(width, plain_.width(labels_[node]) * 1.04); // room for bold
    }
    const double labels = std::accumulate(widths.begin(), widths.end(), 0.0);
    const double spare = room.width() - labels - 3 * kBeamSide * unit_;
    const double gap = std::clamp(spare / std::max(1, layout_.columns), kLabelGap * unit_, 48 * unit_);

    xs_.clear();
    forks_.clear();
    double x = kBeamSide * unit_ / 2;
    for (const double width : widths) {
        forks_.push_back(x - gap / 2);
        xs_.push_back(std::round(x + width / 2));
        x += width + gap;
    }
    const double lastRow = std::max(0, layout_.rows - 1);
    rowHeight_ = std::floor(std::clamp((room.height() - (kBeamTop + 20) * unit_) / std::max(1.0, lastRow),
                                       kLeastRowHeight * unit_, kMostRowHeight * unit_));
    size_ = {x - gap + 2 * kBeamSide * unit_, (kBeamTop + 20) * unit_ + lastRow * rowHeight_};
}

QPointF BeamDrawing::position(int node) const {
    return {xs_[layout_.nodes[node].column], std::round(kBeamTop * unit_) + layout_.nodes[node].row * rowHeight_};
}

int BeamDrawing::nodeAt(QPointF point) const {
    for (int node = 1; node < layout_.nodes.size(); ++node) {
        const QPointF offset = point - position(node);
        if (offset.y() > -23 * unit_ && offset.y() < 6 * unit_ && shown(layout_.nodes[node]) &&
            std::abs(offset.x()) < plain_.width(labels_[node]) / 2 + 6 * unit_)
            return node;
    }
    return -1;
}

int BeamDrawing::foldAt(QPointF point) const {
    for (int node = 0; node < layout_.nodes.size(); ++node)
        if (layout_.nodes[node].folded > 0 && layout_.nodes[node].column <= state_.step() &&
            QRectF(QPointF(3, 1) * unit_, QSizeF(22, 12) * unit_).contains(point - position(node)))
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
        if (shown(layout_.nodes[node]) && near.intersects(bounds.adjusted(-1, -1, 1, 1)))
            nodes.push_back(node);
    }
    std::ranges::stable_sort(nodes, {}, lookOf);

    painter.setRenderHint(QPainter::Antialiasing);
    if (!state_.atEnd()) {
        const QRectF band(forks_[state_.step() + 1], visible.top(),
                          2 * (xs_[state_.step() + 1] - forks_[state_.step() + 1]), visible.height());
        painter.fillRect(band, mix(colors().card, colors().accentSoft, 0.7));
    }
    if (state_.chosen() || state_.mineSelected())
        for (const int node : nodes)
            if (selected[node] && node > 0)
                paintEdge(painter, node, QPen(mix(colors().card, colors().accent, 0.2), 11 * unit_));
    for (const int index : nodes) {
        const BeamNode& node = layout_.nodes[index];
        const Look look = lookOf(index);
        const double width = look == Look::Leader   ? 2 + 2.2 * node.probability
                             : look == Look::Pruned ? 1 + 0.8 * node.probability
                                                    : 1.1 + 1.7 * node.probability;
        if (index > 0)
            paintEdge(painter, index, QPen(colorOf(look), width * unit_, node.slot < 0 ? Qt::DotLine : Qt::SolidLine));
    }
    for (const int node : nodes) {
        const bool lit = node > 0 && selected[node] &&
                         state_.target().pieces[layout_.nodes[node].column - 1].word == state_.hover().target;
        paintNode(painter, node, lookOf(node), lit || node == hovered);
    }
}

void BeamDrawing::paintEdge(QPainter& painter, int node, const QPen& pen) const {
    const QPointF from = position(layout_.nodes[node].parent);
    const QPointF to = position(node);
    if (from.y() == to.y() && pen.style() == Qt::SolidLine) { // most edges; a rectangle is far cheaper than a stroke
        painter.fillRect(QRectF(from.x(), from.y() - pen.widthF() / 2, to.x() - from.x(), pen.widthF()), pen.color());
        return;
    }
    const double fork = forks_[layout_.nodes[node].column];
    const double leave = std::max(from.x(), fork - 20 * unit_);
    const double land = std::min(to.x(), fork + 20 * unit_);
    QPainterPath path(from);
    path.lineTo(leave, from.y());
    path.cubicTo({fork + 2 * unit_, from.y()}, {fork - 9 * unit_, to.y()}, {land, to.y()});
    path.lineTo(to);
    painter.strokePath(path, pen);
}

void BeamDrawing::paintNode(QPainter& painter, int index, Look look, bool lit) const {
    const BeamNode& node = layout_.nodes[index];
    const QPointF at = position(index);
    const Colors& c = colors();
    const LabelCache& labels = look == Look::Leader ? bold_ : plain_;
    painter.setPen(Qt::NoPen);
    if (lit) {
        const double half = labels.width(labels_[index]) / 2 + 4 * unit_;
        painter.setBrush(mix(c.card, c.accent, 0.22));
        painter.drawRoundedRect(QRectF(at.x() - half, at.y() - 23 * unit_, 2 * half, 18 * unit_), 4, 4);
    }
    const double radius = (node.finished ? 5 : 3.8) * unit_;
    const QRectF dot(at.x() - radius, at.y() - radius, 2 * radius, 2 * radius);
    painter.setBrush(colorOf(look));
    if (node.finished)
        painter.drawRoundedRect(dot, 2, 2);
    else
        painter.drawEllipse(dot);
    if (unit_ < 0.45)
        return; // zoomed out too far for any text to be read

    const QColor text = look == Look::Alive || lit ? c.text : look == Look::Pruned ? c.faint : colorOf(look);
    labels.draw(painter, at - QPointF(0, 6 * unit_), Qt::AlignBottom, labels_[index], text);
    if (node.deadEnd && node.lastAlive < state_.step() && !(node.mine && !node.finished))
        plain_.draw(painter, at + QPointF(radius + 2 * unit_, -unit_), Qt::AlignLeft, "×", c.faint);
    if (node.folded > 0 && node.column <= state_.step())
        small_.draw(painter, at + QPointF(4, 1) * unit_, Qt::AlignLeft | Qt::AlignTop, QString("+%1").arg(node.folded),
                    c.faint);
}

} // namespace beamscope
