#pragma once

#include <QFont>
#include <QHash>
#include <QStaticText>

class QPainter;

namespace beamscope {

/// Short plain texts in one font, each laid out once. Shaping them at every repaint would take most of a frame.
class LabelCache {
public:
    void setFont(const QFont& font);
    const QFont& font() const { return font_; }

    QSizeF size(const QString& text) const { return prepared(text).size(); }
    double width(const QString& text) const { return size(text).width(); }
    /// Draws the text centred on `anchor`, or with the edge that `align` names on it.
    void draw(QPainter& painter, QPointF anchor, Qt::Alignment align, const QString& text, const QColor& color) const;
    /// Cut with an ellipsis if it is wider than `most`.
    QString elided(const QString& text, double most) const;

private:
    const QStaticText& prepared(const QString& text) const;

    QFont font_;
    double ascent_ = 0;
    double height_ = 0;
    mutable QHash<QString, QStaticText> texts_;
};

} // namespace beamscope
