#include "ui/export.h"

#include "core/common/error.h"
#include "core/common/files.h"
#include "ui/theme.h"

#include <QBuffer>
#include <QFileDialog>
#include <QPdfWriter>
#include <QPicture>
#include <QSettings>
#include <QSvgGenerator>

#include <qcustomplot.h>

namespace beamscope {
namespace {

constexpr int kFigureDpi = 96;
constexpr double kPngScale = 3;         // 288 dots to the inch, enough for print
constexpr double kMostPngPixels = 40e6; // a huge figure gets fewer dots rather than gigabytes

QByteArray encodeFigure(const QString& suffix, const QString& title, QSize size,
                        const std::function<void(QPainter&, QSize)>& paint) {
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    const auto drawOn = [&](QPaintDevice& device) {
        QCPPainter painter(&device);
        painter.setModes(QCPPainter::pmVectorized | QCPPainter::pmNoCaching | QCPPainter::pmNonCosmetic);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.fillRect(QRect({}, size), colors().card);
        paint(painter, size);
    };
    if (suffix == "svg") {
        QSvgGenerator svg;
        svg.setOutputDevice(&buffer);
        svg.setResolution(kFigureDpi);
        svg.setSize(size);
        svg.setViewBox(QRect({}, size));
        svg.setTitle(title.toHtmlEscaped());
        svg.setDescription("Drawn by Beamscope");
        drawOn(svg);
    } else if (suffix == "pdf") {
        QPdfWriter pdf(&buffer);
        pdf.setResolution(kFigureDpi);
        pdf.setPageSize(QPageSize(QSizeF(size) / kFigureDpi, QPageSize::Inch, {}, QPageSize::ExactMatch));
        pdf.setPageMargins({});
        pdf.setTitle(title);
        pdf.setCreator("Beamscope");
        drawOn(pdf);
    } else {
        const double scale = std::min(kPngScale, std::sqrt(kMostPngPixels / size.width() / size.height()));
        QImage image(size * scale, QImage::Format_RGB32);
        image.fill(colors().card);
        image.setDevicePixelRatio(scale);
        drawOn(image);
        image.save(&buffer, "PNG");
    }
    return buffer.data();
}

} // namespace

void Export::write(const QString& path) const {
    const QString suffix = QFileInfo(path).suffix().toLower();
    if (!suffixes.contains(suffix))
        throw UsageError(QString("\"%1\" must end in .%2.").arg(path, suffixes.join(" or .")));
    writeFile(path, bytes(suffix));
}

Export figureExport(const QString& name, std::function<QSize()> size, std::function<void(QPainter&, QSize)> paint) {
    return {
        name, {"svg", "pdf", "png"}, [name, size = std::move(size), paint = std::move(paint)](const QString& suffix) {
            QByteArray bytes;
            Theme::instance().withLightColors([&] {
                bytes = encodeFigure(suffix, name, size().expandedTo({1, 1}), paint);
            });
            return bytes;
        }};
}

Export plotExport(const QString& name, QCustomPlot* plot) {
    return figureExport(
        name, [plot] { return plot->size(); },
        [plot](QPainter& painter, QSize size) {
            plot->toPainter(static_cast<QCPPainter*>(&painter), size.width(), size.height());
        });
}

Export widgetExport(const QString& name, QWidget* widget) {
    return figureExport(
        name, [widget] { return widget->size(); },
        [widget](QPainter& painter, QSize) {
            QPicture picture; // rendered straight into a PDF, a widget would become pixels
            widget->render(&picture, {}, {}, QWidget::DrawChildren);
            picture.play(&painter);
        });
}

QString exportWithDialog(const Export& what, QWidget* parent) {
    QSettings settings;
    QFileDialog dialog(parent, QObject::tr("Export: %1").arg(what.name), settings.value("exportFolder").toString());
    QStringList filters;
    for (const QString& suffix : what.suffixes)
        filters << QString("%1 (*.%2)").arg(suffix.toUpper(), suffix);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setNameFilters(filters);
    dialog.setDefaultSuffix(what.suffixes.front());
    dialog.selectFile(what.name.toLower().replace(QRegularExpression("\\W+"), "-"));
    QObject::connect(&dialog, &QFileDialog::filterSelected, &dialog, [&](const QString& filter) {
        dialog.setDefaultSuffix(what.suffixes.value(filters.indexOf(filter)));
    });
    if (dialog.exec() != QDialog::Accepted)
        return {};
    QString path = dialog.selectedFiles().front();
    what.write(path);
    settings.setValue("exportFolder", QFileInfo(path).path());
    return path;
}

} // namespace beamscope
