#include "ui/theme.h"

#include <qcustomplot.h>

namespace beamscope {

void stylePlot(QCustomPlot& plot) {
    const Colors& c = colors();
    const QFont small = scaledFont(plot.font(), 0.92);
    plot.setBackground(c.card);
    for (QCPAxisRect* rect : plot.axisRects()) {
        for (QCPAxis* axis : rect->axes()) {
            axis->setBasePen(QPen(c.control));
            axis->setTickPen(QPen(c.control));
            axis->setSubTicks(false);
            axis->setTickLength(0, 4);
            axis->setTickLabelColor(c.muted);
            axis->setTickLabelFont(small);
            axis->setLabelColor(c.muted);
            axis->setLabelFont(plot.font());
            axis->grid()->setPen(QPen(c.border));
            axis->grid()->setZeroLinePen(QPen(c.control));
        }
    }
    if (plot.legend != nullptr) {
        plot.legend->setBrush(c.card);
        plot.legend->setBorderPen(Qt::NoPen);
        plot.legend->setTextColor(c.text);
        plot.legend->setFont(small);
    }
    if (!plot.property("followsTheme").toBool()) {
        plot.setProperty("followsTheme", true);
        QObject::connect(&Theme::instance(), &Theme::changed, &plot, [&plot] {
            stylePlot(plot);
            plot.replot(QCustomPlot::rpQueuedReplot);
        });
    }
}

} // namespace beamscope
