#pragma once

#include <QRectF>
#include <QStringList>

#include <functional>

class QPainter;
class QWidget;

namespace beamscope {

/// Something that the Export menu can write to a file.
struct Export {
    QString name;         ///< such as "Beam tree"
    QStringList suffixes; ///< without dots; the first is the default
    std::function<QByteArray(const QString& suffix)> bytes;

    /// Picks the format by the path's suffix. Throws UsageError for a wrong one, and Error.
    void write(const QString& path) const;
};

/// SVG, PDF and PNG of whatever `paint` draws within `size()`, on white and with the light colours. The painter is
/// a QCPPainter.
Export figureExport(const QString& name, std::function<QSize()> size, std::function<void(QPainter&, QSize)> paint);

/// A picture that fits itself to the room that it is given, as far as it can.
struct Figure {
    QString name;
    QString legend; ///< what its marks mean
    std::function<QSize(QSize room)> size;
    std::function<void(QPainter&, QSize)> paint; ///< after size(), with a QCPPainter

    /// Scaled down, or up by at most `largest`, into the top of an area. Returns the height that it took.
    double paintInto(QPainter& painter, const QRectF& area, double largest = 1) const;
};

/// A figure on a slide of 16 by 9, under a caption of two parts and over its legend.
Export slideExport(Figure figure, const QString& title, const QString& details);

/// A widget that paints itself from colors(), as large as it is on the screen.
Export widgetExport(const QString& name, QWidget* widget);

/// Asks for a file name and writes it. Returns the path, or nothing if the user declined. Throws as write() does.
QString exportWithDialog(const Export& what, QWidget* parent);

} // namespace beamscope
