#include "ui/export.h"

#include "core/common/error.h"
#include "core/common/files.h"
#include "ui/theme.h"

#include <QApplication>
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
constexpr QSize kSlideSize(1280, 720);
constexpr double kSlideZoom = 1.25;     // of figures, whose type is made for a screen
constexpr double kPngScale = 3;         // 288 dots to the inch, enough for print
constexpr double kMostPngPixels = 40e6; // a huge figure gets fewer dots rather than gigabytes

/// XML has no way to write most control characters, and Qt passes them on as they are.
QByteArray wellFormed(const QByteArray& svg) {
    static const QRegularExpression forbidden(R"([\x{0}-\x{8}\x{B}\x{C}\x{E}-\x{1F}\x{FFFE}\x{FFFF}])");
    return QString::fromUtf8(svg).replace(forbidden, QChar(QChar::ReplacementCharacter)).toUtf8();
}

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
        return wellFormed(buffer.data());
    }
    if (suffix == "pdf") {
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
            Theme::instance().withColors(false, [&] {
                bytes = encodeFigure(suffix, name, size().expandedTo({1, 1}), paint);
            });
            return bytes;
        }};
}

double Figure::paintInto(QPainter& painter, const QRectF& area, double largest) const {
    const QSize own = size((area.size() / largest).toSize()).expandedTo({1, 1});
    const double scale = std::min({largest, area.width() / own.width(), area.height() / own.height()});
    painter.save();
    painter.translate(area.center().x() - scale * own.width() / 2, area.top());
    painter.scale(scale, scale);
    paint(painter, own);
    painter.restore();
    return scale * own.height();
}

Export slideExport(Figure figure, const QString& title, const QString& details) {
    const QString name = figure.name;
    return figureExport(
        name, [] { return kSlideSize; },
        [figure = std::move(figure), title, details](QPainter& painter, QSize size) {
            QRectF room = QRectF({}, size).adjusted(40, 28, -40, -24);
            const auto write = [&](const QString& text, const QFont& font, const QColor& color, Qt::Alignment edge) {
                QRectF taken;
                painter.setFont(font);
                painter.setPen(color);
                painter.drawText(room, edge | Qt::TextWordWrap,
                                 painter.fontMetrics().elidedText(text.simplified(), Qt::ElideRight, 3 * size.width()),
                                 &taken);
                return taken.height();
            };
            const QFont font = QApplication::font();
            room.setTop(room.top() + 4 +
                        write(title, scaledFont(font, title.size() > 110 ? 1.25 : 1.7, QFont::DemiBold), colors().text,
                              Qt::AlignTop));
            room.setTop(room.top() + 20 + write(details, scaledFont(font, 1.08), colors().muted, Qt::AlignTop));
            room.setBottom(room.bottom() - 14 -
                           write(figure.legend, scaledFont(font, 1.08), colors().muted, Qt::AlignBottom));
            figure.paintInto(painter, room, kSlideZoom);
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
