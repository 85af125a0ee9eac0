#pragma once

#include <QSize>
#include <QStringList>

#include <functional>

class QCustomPlot;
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

/// A plot as large as it is on the screen.
Export plotExport(const QString& name, QCustomPlot* plot);

/// A widget that paints itself from colors(), as large as it is on the screen.
Export widgetExport(const QString& name, QWidget* widget);

/// Asks for a file name and writes it. Returns the path, or nothing if the user declined. Throws as write() does.
QString exportWithDialog(const Export& what, QWidget* parent);

} // namespace beamscope
