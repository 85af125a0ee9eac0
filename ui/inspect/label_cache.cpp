#include "ui/inspect/label_cache.h"

#include <QFontMetricsF>
#include <QPaintEngine>
#include <QPainter>

namespace beamscope {

void LabelCache::setFont(const QFont& font) {
    if (font == font_ && height_ > 0)
        return;
    font_ = font;
    const QFontMetricsF metrics(font);
    ascent_ = metrics.ascent();
    height_ = metrics.height();
    texts_.clear();
}

const QStaticText& LabelCache::prepared(const QString& text) const {
    constexpr int kMostTexts = 2000;
    if (const auto found = texts_.constFind(text); found != texts_.constEnd())
        return *found;
    if (texts_.size() >= kMostTexts)
        texts_.clear();
    QStaticText laidOut(text);
    laidOut.setTextFormat(Qt::PlainText);
    laidOut.prepare({}, font_);
    return *texts_.insert(text, laidOut);
}

void LabelCache::draw(QPainter& painter, QPointF anchor, Qt::Alignment align, const QString& text,
                      const QColor& color) const {
    const QStaticText& laidOut = prepared(text);
    const QSizeF extent = laidOut.size();
    const double across = align.testFlag(Qt::AlignLeft) ? 0 : align.testFlag(Qt::AlignRight) ? 1 : 0.5;
    const double down = align.testFlag(Qt::AlignTop) ? 0 : align.testFlag(Qt::AlignBottom) ? 1 : 0.5;
    const QPointF corner = anchor - QPointF(across * extent.width(), down * height_);
    painter.setFont(font_);
    painter.setPen(color);
    // In SVG and PDF, only drawText() leaves text that can be searched and edited.
    if (painter.paintEngine()->type() == QPaintEngine::Raster)
        painter.drawStaticText(corner - QPointF(0, (extent.height() - height_) * 0.75), laidOut);
    else
        painter.drawText(corner + QPointF(0, ascent_), text);
}

QString LabelCache::elided(const QString& text, double most) const {
    return width(text) <= most ? text : QFontMetricsF(font_).elidedText(text, Qt::ElideRight, most);
}

} // namespace beamscope
