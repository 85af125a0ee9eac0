#include "ui/inspect/drawing.h"

#include "ui/theme.h"

#include <QPainter>
#include <QPainterPath>

namespace beamscope {

QColor colorOf(Ink ink) {
    const Colors& c = colors();
    // In the order of Ink.
    const std::array inks{QColor(Qt::transparent),
                          c.card,
                          c.text,
                          c.muted,
                          mix(c.faint, c.muted, 0.4),
                          c.control,
                          c.accent,
                          c.accentSoft,
                          c.warning,
                          c.warningSoft};
    return inks.at(static_cast<int>(ink));
}

void Typeface::setFont(const QFont& font) {
    if (std::exchange(font_, font) != font)
        labels_.clear();
}

const LabelCache& Typeface::at(int pixels, bool bold) const {
    const auto [place, added] = labels_.try_emplace({pixels, bold});
    if (added) {
        QFont font = scaledFont(font_, 1, bold ? QFont::DemiBold : QFont::Normal);
        font.setPixelSize(pixels);
        place->second.setFont(font);
    }
    return place->second;
}

void Drawing::mirror() {
    mirrored = true;
    for (Stroke& stroke : strokes)
        for (QPointF* point : {&stroke.from, &stroke.to})
            point->setX(size.width() - point->x());
    for (Box& box : boxes)
        box.rect.moveLeft(size.width() - box.rect.right());
    for (Text& text : texts)
        text.rect.moveLeft(size.width() - text.rect.right());
}

void Drawing::paint(QPainter& painter, const Typeface& typeface, int litWord) const {
    painter.setRenderHint(QPainter::Antialiasing);
    for (const auto& [from, to, ink, width] : strokes) {
        if (from.y() == to.y()) { // most strokes; a rectangle is far cheaper than a path
            painter.fillRect(QRectF(from.x(), from.y() - width / 2, to.x() - from.x(), width).normalized(),
                             colorOf(ink));
            continue;
        }
        const double middle = (from.x() + to.x()) / 2;
        QPainterPath path(from);
        path.cubicTo({middle, from.y()}, {middle, to.y()}, to);
        painter.strokePath(path, QPen(colorOf(ink), width, Qt::SolidLine, Qt::FlatCap));
    }
    for (const Box& box : boxes) {
        painter.setPen(box.outline == Ink::None ? QPen(Qt::NoPen) : QPen(colorOf(box.outline), 1));
        painter.setBrush(colorOf(box.fill));
        painter.drawRoundedRect(box.rect, box.radius, box.radius);
    }
    for (const Text& text : texts) {
        if (text.firstWord <= litWord && litWord < text.endWord) {
            painter.setPen(Qt::NoPen);
            painter.setBrush(mix(colors().card, colors().accent, 0.24));
            painter.drawRoundedRect(text.rect.adjusted(-2, -1, 2, 1), 4, 4);
        }
        // The stop after a number or a Latin name belongs on its left, which a right-to-left mark brings about.
        const bool marked = mirrored && !text.text.isEmpty() && text.text.back().isPunct() && text.text.back() != '%';
        typeface.at(text.size, text.bold)
            .draw(painter, text.rect.center(), Qt::AlignCenter, marked ? QChar(0x200F) + text.text : text.text,
                  colorOf(text.ink));
    }
}

} // namespace beamscope
